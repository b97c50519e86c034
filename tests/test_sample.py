from playbook_ls import Playbook
from playbook_ls.compiler.options import LAYERS
from playbook_ls.workspace.workspace import BUILT_IN_SKILLS
from tests.support import SAMPLE, cli, cli_json


def test_the_sample_has_no_diagnostics():
    assert cli_json(SAMPLE, "check")["diagnostics"] == []


def test_the_built_in_skill_has_no_diagnostics():
    assert cli_json(BUILT_IN_SKILLS, "check")["diagnostics"] == []


def test_the_snapshots_are_current():
    done = cli(SAMPLE, "snapshot")
    assert done.returncode == 0, done.stdout


def test_it_shows_every_layer_and_both_kinds_of_pointer():
    playbook = Playbook(SAMPLE)
    parts = playbook.compile(*playbook.activities).parts
    assert {part.layer for part in parts} == set(LAYERS)
    assert [part.source for part in parts if part.pointer] == [
        "reference/flaky-tests.md",
        "reference/schema-changes.md",
    ]
    assert len({playbook.compile(name).prefix for name in playbook.activities}) == 1
