"""Over any calls, edits, forks and caps, an agent that follows its receipts holds the current text, once."""

import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from playbook_ls.delivery.caps import SMALLEST_CAP
from playbook_ls.delivery.engine import Caller, Engine
from playbook_ls.delivery.library import Library
from playbook_ls.workspace.workspace import Workspace
from tests.delivery.agent import Agent

HEADINGS = {"top": "## top", "sub": "### sub", "end": "## end"}
COVERED = {"": ["top", "sub", "end"], "#top": ["top", "sub"], "#sub": ["sub"], "#end": ["end"]}
FILES = ["a.md", "b.md"]
ACTIVITIES = ["x", "y", "z"]
FILLERS = ["short", "other", "línea ✓\n" * 150, "word " * 700, "語" * 1500]

links = st.lists(st.tuples(st.sampled_from(FILES), st.sampled_from(list(COVERED))), max_size=3, unique=True)
activities = st.lists(st.sampled_from(ACTIVITIES), min_size=1, max_size=2, unique=True)
caps = st.integers(SMALLEST_CAP, 9_000) | st.just(SMALLEST_CAP) | st.just(500_000)
all_fillers = st.fixed_dictionaries({(file, block): st.sampled_from(FILLERS) for file in FILES for block in HEADINGS})
agents = st.integers(0, 1)


class Conversations(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.undo_stack = []
        self.agents = [(Agent(r"^<!-- source: (\S+).*-->\n"), set()) for _ in range(2)]
        self.restart()

    def teardown(self):
        shutil.rmtree(self.root)

    @initialize(playbook=st.fixed_dictionaries(dict.fromkeys(ACTIVITIES, links)), always=links, fillers=all_fillers)
    def start(self, playbook, always, fillers):
        self.fillers = fillers
        self.playbook = {"Always": always[:1], **playbook}
        self.save()

    @rule(file=st.sampled_from(FILES), block=st.sampled_from(list(HEADINGS)), filler=st.sampled_from(FILLERS))
    def edit(self, file, block, filler):
        self.undo_stack.append((dict(self.fillers), dict(self.playbook)))
        self.fillers[file, block] = filler
        self.save()

    @rule(activity=st.sampled_from(["Always", *ACTIVITIES]), new_links=links)
    def edit_playbook(self, activity, new_links):
        self.undo_stack.append((dict(self.fillers), dict(self.playbook)))
        self.playbook[activity] = new_links
        self.save()

    @rule()
    def undo(self):
        if self.undo_stack:
            self.fillers, self.playbook = self.undo_stack.pop()
            self.save()

    @rule()
    def restart(self):
        self.engine = Engine(Library(Workspace(self.root)))

    @rule(parent=agents)
    def fork(self, parent):
        agent, asked = self.agents[parent]
        self.agents[1 - parent] = agent.fork(), set(asked)

    @rule(who=agents, names=activities, cap=caps)
    def call_once(self, who, names, cap):
        self.call(who, names, cap)

    @rule(who=agents, names=activities, cap=caps)
    def call_to_the_end(self, who, names, cap):
        assert any(not self.call(who, names, cap) for _ in range(100)), "paging does not end"
        assert self.engine.instructions(names, Caller(self.agents[who][0].receipt)).outcome == "repeat"

    def call(self, who, names, cap):
        """The agent's own model refuses a part that it holds, unless it is told that the part has changed."""
        agent, asked = self.agents[who]
        before = dict(agent.holds)
        self.engine.cap = cap
        reply = self.engine.instructions(names, Caller(agent.receipt))
        assert not reply.is_error, reply.text
        assert len(reply.text.encode()) <= cap
        more = agent.read(reply.text)
        if not reply.known:
            asked.clear()
        asked.update(names)
        if not more:
            for source in re.findall(r"^Changed, .* copy of: (.*)$", reply.text, re.MULTILINE):
                assert agent.holds[source] != before[source]
            self.check_holds_exactly(agent, asked)
        return more

    def check_holds_exactly(self, agent, asked):
        links = {link for name in ("Always", *asked) for link in self.playbook[name]}
        due = {self.block(file, name) for file, section in links for name in COVERED[section]}
        held = re.findall(r"^##.*?^last line of [^\n]*\n", "".join(agent.holds.values()), re.MULTILINE | re.DOTALL)
        assert Counter(held) == Counter(due)

    def block(self, file, name):
        return f"{HEADINGS[name]}\n{self.fillers[file, name].strip()}\nlast line of {name} in {file}\n"

    def save(self):
        items = {name: "".join(f"- [it]({''.join(link)})\n" for link in each) for name, each in self.playbook.items()}
        described = "".join(f"### {name}\nWork.\n\n{items[name]}" for name in ACTIVITIES)
        texts = {file: "\n".join(self.block(file, name) for name in HEADINGS) for file in FILES}
        for file, text in {**texts, "PLAYBOOK.md": f"## Always\n{items['Always']}## Activities\n{described}"}.items():
            (self.root / file).write_text(text, encoding="utf-8")


TestConversations = Conversations.TestCase
TestConversations.settings = settings(max_examples=100, stateful_step_count=30)
