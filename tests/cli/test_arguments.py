import os

from tests.support import cli

REPOSITORY = "//- .git/HEAD\n//- PLAYBOOK.md\n## Activities\n### debug\nFind a bug.\n//- src/app/main.py\n"


def test_in_a_subfolder_the_playbook_above_is_named_and_no_second_one_suggested(project):
    done = cli(project(REPOSITORY).root / "src/app", "compile", "debug")
    assert done.returncode == 2
    assert f"add `-C {os.path.join('..', '..')}`" in done.stderr


def test_in_a_subfolder_the_log_is_the_one_that_the_server_writes(project):
    root = project(REPOSITORY).root
    assert cli(root / "src/app", "log", "--path").stdout == cli(root, "log", "--path").stdout
