import json
import sys

import pytest

from playbook_ls.cli.terminal import explain_waiting, print_json


def test_json_in_a_terminal_means_the_same_and_holds_no_control_character(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_json(value := {"text": "\x1b[2J \x9b2J \x7f é"})
    line = capsys.readouterr().out.removesuffix("\n")
    assert line.isprintable()
    assert json.loads(line) == value


@pytest.mark.parametrize("by_hand", [True, False])
def test_only_a_person_is_told_why_a_command_waits(capsys, monkeypatch, by_hand):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: by_hand)
    explain_waiting("Type a request.")
    assert capsys.readouterr() == ("", "Type a request. Ctrl+C ends it.\n" * by_hand)
