import subprocess
import sys

import pytest

from playbook_ls.usage import log
from playbook_ls.usage.log import Call, Log, LogError, Use, activity_use, log_path, read_calls, read_texts

WRITER = """
import sys
from pathlib import Path
from playbook_ls.usage.log import Call, Log

log = Log(Path(sys.argv[1]))
for number in range(int(sys.argv[2])):
    log.record(Call(number, "activities", (sys.argv[3],), "new", "delivered"), [f"text {number}"])
    print(number, flush=True)
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv(log.SETTING, str(tmp_path / "logs"))
    return tmp_path / "project"


def call(*names, time=1.0, outcome="delivered"):
    return Call(time, "activities", names, "new", outcome)


def writer(root, count, name):
    return subprocess.Popen([sys.executable, "-c", WRITER, root, str(count), name], stdout=subprocess.PIPE)


def test_a_call_names_its_texts_and_each_is_kept_once(root):
    Log(root).record(call("a"), ["one", "two"])
    Log(root).record(call("b"), ["three"], ["one"])
    texts = read_texts(root)
    assert [([texts[k] for k in c.sent], [texts[k] for k in c.saved]) for c in read_calls(root)] == [
        (["one", "two"], []),
        (["three"], ["one"]),
    ]
    assert len(texts) == 3


def test_each_workspace_has_its_own_log_outside_it(root, monkeypatch):
    monkeypatch.delenv(log.SETTING)
    assert log_path(root) != log_path(root / "inner")
    assert log_path(root) == log_path(root / "inner" / "..")
    assert not log_path(root).is_relative_to(root)


def test_use_follows_the_log_and_counts_a_paged_reply_once(root):
    assert activity_use(root, "a") is None
    assert not log_path(root).exists()
    writing = Log(root)
    writing.record(call("a", "b", time=5))
    writing.record(call("a", "b", time=6, outcome="later-page"))
    assert activity_use(root, "a") == Use(1, 1, 5)
    writing.record(call("a", time=7))
    assert [activity_use(root, name) for name in "abc"] == [Use(2, 2, 7), Use(1, 2, 5), Use(0, 2, None)]


def test_the_log_is_bounded(root, monkeypatch):
    monkeypatch.setattr(log, "MOST_CALLS", 30)
    monkeypatch.setattr(log, "MOST_TEXT_BYTES", 1_000)
    writing = Log(root)
    for number in range(200):
        writing.record(call("a", time=number), [f"{number:100}"])
    assert [entry.time for entry in read_calls(root)] == list(range(170, 200))
    assert sorted(map(int, read_texts(root).values())) == list(range(190, 200))


def test_several_servers_lose_nothing(root):
    for process in [writer(root, 150, name) for name in "abc"]:
        process.communicate()
    assert [activity_use(root, name).calls for name in "abc"] == [150] * 3


def test_the_log_is_whole_after_a_server_is_killed(root):
    with writer(root, 10**9, "a") as process:
        for _ in range(50):
            process.stdout.readline()
        process.kill()
    times = [entry.time for entry in read_calls(root)]
    assert len(times) >= 50
    assert times == list(range(len(times)))


def test_a_damaged_log_is_reported_once_and_can_be_cleared(root, capsys):
    log_path(root).parent.mkdir()
    log_path(root).write_text("not a database " * 100)
    writing = Log(root)
    writing.record(call("a"))
    writing.record(call("a"))
    assert capsys.readouterr().err.count("log --clear") == 1
    assert activity_use(root, "a") is None
    with pytest.raises(LogError, match="log --clear"):
        read_calls(root)
    log.clear(root)
    writing.record(call("b"))
    assert read_calls(root) == [call("b")]


def test_clearing_leaves_no_text_and_a_running_server_carries_on(root):
    writing = Log(root)
    writing.record(call("a"), ["private words"])
    log.clear(root)
    assert not any(b"private words" in file.read_bytes() for file in log_path(root).parent.glob("*.sqlite*"))
    writing.record(call("b"))
    assert read_calls(root) == [call("b")]


@pytest.mark.parametrize(("value", "is_on"), [("0", False), ("False", False), ("1", True), ("logs", True)])
def test_no_value_of_the_setting_puts_the_log_in_the_current_folder(root, monkeypatch, value, is_on):
    monkeypatch.delenv(log.SETTING)
    usual = log_path(root)
    monkeypatch.setenv(log.SETTING, value)
    assert (log.logging_is_on(), log_path(root)) == (is_on, usual)
