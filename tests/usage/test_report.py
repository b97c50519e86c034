import pytest

from playbook_ls.delivery.engine import Caller, Engine
from playbook_ls.delivery.library import Library
from playbook_ls.usage import log
from playbook_ls.usage.log import Call, Log
from playbook_ls.usage.report import Candidate, report
from playbook_ls.workspace.workspace import Workspace
from tests.support import SAMPLE, cli, cli_json


@pytest.fixture
def engine():
    return Engine(Library(Workspace(SAMPLE)), Log(SAMPLE), cap=500_000)


def sample_report(since=0):
    return report(Workspace(SAMPLE), "PLAYBOOK.md", since)


def test_tokens_sent_and_saved_are_those_of_compile(engine):
    debug, refactor = (cli_json(SAMPLE, "compile", name) for name in ("debug", "refactor"))
    held = {part["source"] for part in debug["parts"]}
    shared = sum(part["tokens"] for part in refactor["parts"] if part["source"] in held)
    receipt = engine.instructions(["debug"], Caller("new")).receipt
    engine.instructions(["debug"], Caller(receipt))
    engine.instructions(["refactor"], Caller(receipt))
    found = cli_json(SAMPLE, "log")
    columns = "name", "calls", "fresh_contexts", "repeats", "tokens_sent", "tokens_saved"
    assert [[tally[column] for column in columns] for tally in found["activities"]] == [
        ["debug", 2, 1, 1, debug["tokens"], debug["tokens"]],
        ["refactor", 1, 0, 0, refactor["tokens"] - shared, shared],
    ]
    assert shared > 0
    assert "optimize" in found["never_chosen"]
    assert "debug" not in found["never_chosen"]


def test_a_paged_reply_is_one_call_that_saved_nothing():
    engine = Engine(Library(Workspace(SAMPLE)), Log(SAMPLE), cap=2_000)
    replies = [engine.instructions(["debug"], Caller("new"))]
    while "More remains" in replies[-1].text:
        replies.append(engine.instructions(["debug"], Caller(replies[-1].receipt)))
    total = sample_report().total
    assert len(replies) > 1
    assert (total.calls, total.repeats, total.tokens_saved) == (1, 0, 0)


def test_errors_unknown_receipts_and_skills_are_shown(engine):
    engine.instructions(["deploy"], Caller("new"))
    engine.load_skill("tdd", Caller("lost"))
    found = sample_report()
    assert (found.total.errors, found.unknown_receipts, found.not_in_playbook) == (1, 1, ["deploy"])
    assert [tally.name for tally in found.skills] == ["tdd"]


def test_a_task_that_fits_another_activity_better_is_a_candidate(engine):
    task = "the search page is slow, profile it and cut its latency"
    for chosen in ["write-docs"], ["write-docs"], ["optimize"], ["optimize", "write-docs"]:
        engine.instructions(chosen, Caller("new", task=task))
    engine.instructions(["write-docs"], Caller("new", task="carry on"))
    assert sample_report().candidates == [Candidate(task, ("write-docs",), "optimize", 2)]
    assert f"- Example: {task}\n    chose write-docs, 2 times; fits optimize\n" in cli(SAMPLE, "log").stdout


def test_what_an_agent_wrote_stays_text_in_the_terminal(engine):
    engine.instructions(["\x1b[2J[red]x"], Caller("new"))
    output = cli(SAMPLE, "log").stdout
    assert "\x1b" not in output
    assert output.count("[2J[red]x") == 2


def test_calls_whose_text_is_gone_are_said_to_be_uncounted(engine, monkeypatch):
    monkeypatch.setattr(log, "TRIM_EVERY", 1)
    monkeypatch.setattr(log, "MOST_TEXT_BYTES", 10)
    engine.instructions(["debug"], Caller("new"))
    assert sample_report().uncounted_calls == 1


def test_days_and_clear_narrow_the_report(engine):
    Log(SAMPLE).record(Call(1.0, "activities", ("optimize",), "new", "delivered"))
    engine.instructions(["debug"], Caller("new"))
    assert [tally["name"] for tally in cli_json(SAMPLE, "log", "--days", "1")["activities"]] == ["debug"]
    assert cli(SAMPLE, "log", "--path").stdout.strip() == str(log.log_path(SAMPLE))
    cli(SAMPLE, "log", "--clear")
    assert cli(SAMPLE, "log").stdout.startswith("No calls are logged.")
