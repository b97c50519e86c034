"""A playbook over a real library, counted by an independent tokenizer."""

import json
import subprocess

from playbook_ls.compiler.tokenizers import count
from tests.support import COMMAND, cli_json
from tests.wire import Wire

PLAYBOOK = """\
## Always
- [House rules](CLAUDE.md)
- Skill: *

## Activities

### plan
Turn an idea into steps that someone else can follow.

- Skill: brainstorming, superpowers:writing-plans

### fix
Track down a fault and prove that it is gone.

- [Debugging](skills/systematic-debugging/)
- Skill: test-driven-development
- [plan](#plan)

Say <|endoftext|> when 完了 😀.
"""


def oracle(package, texts):
    script = (
        "const {encode} = require(process.argv[1]), texts = JSON.parse(require('fs').readFileSync(0, 'utf8'));"
        "console.log(JSON.stringify(texts.map(text => encode(text, {disallowedSpecial: new Set()}).length)))"
    )
    command = ["node", "-e", script, package / "cjs/encoding/o200k_base.js"]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts).encode()))


def test_cli_and_server_give_the_same_text_and_gpt_tokenizers_counts(corpus, npm_package):
    root = corpus("superpowers")
    (root / "PLAYBOOK.md").write_text(PLAYBOOK, encoding="utf-8")
    contexts = [cli_json(root, "compile", name) for name in ("plan", "fix")]
    with Wire([*COMMAND, "serve"], root) as wire:
        for context in contexts:
            request = wire.document("PLAYBOOK.md") | {"activities": context["activities"]}
            reply = wire.ask("workspace/executeCommand", {"command": "playbook.compile", "arguments": [request]})
            assert reply["result"] == context
    assert contexts[1]["tokens"] > 10_000
    texts = [context["text"] for context in contexts] + [file.read_text("utf-8") for file in sorted(root.rglob("*.md"))]
    ours = [context["tokens"] for context in contexts] + [count(text, "o200k") for text in texts[2:]]
    assert ours == oracle(npm_package("gpt-tokenizer@4.1.2"), texts)
