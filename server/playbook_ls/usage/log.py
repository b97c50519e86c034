"""The routing log: one SQLite file for each workspace, outside the repository.

SQLite makes it safe for several servers and readable after a crash. A call names the texts that it sent and saved, and
the report counts their tokens, so a server never waits for a tokenizer.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import msgspec

from playbook_ls.errors import PlaybookError

FORMAT_VERSION = 1  # In the file's name, so that releases of different formats can run side by side.
SETTING = "PLAYBOOK_LS_LOG"  # "off", or the absolute path of a folder to keep logs in.
MOST_CALLS = 10_000
MOST_TEXT_BYTES = 32_000_000
TRIM_EVERY = 100

_SCHEMA = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS calls (id INTEGER PRIMARY KEY, call TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, key TEXT UNIQUE, size INTEGER, text TEXT);
"""
_CLEAR = "DELETE FROM calls; DELETE FROM texts; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
_TRIM_TEXTS = """
DELETE FROM texts WHERE id <= (
    SELECT max(id) FROM (SELECT id, sum(size) OVER (ORDER BY id DESC) AS total FROM texts) WHERE total > ?)
"""


Outcome = Literal["delivered", "repeat", "later-page", "error"]


class Call(msgspec.Struct, frozen=True, omit_defaults=True):
    time: float
    kind: str
    names: tuple[str, ...]
    context: Literal["new", "known", "unknown"]
    outcome: Outcome
    host: str = ""
    agent: str | None = None
    task: str | None = None
    sent: tuple[str, ...] = ()  # Keys of texts.
    saved: tuple[str, ...] = ()

    @property
    def is_choice(self) -> bool:
        """Whether the agent chose something here. A later page belongs to the call before it."""
        return self.outcome != "later-page"


class Use(msgspec.Struct, frozen=True):
    calls: int  # That chose the activity.
    all_calls: int  # That chose any.
    last_used: float | None  # Seconds since the epoch.


class LogError(PlaybookError):
    """The log exists and cannot be read."""


def logging_is_on() -> bool:
    return os.environ.get(SETTING, "").lower() not in ("off", "0", "false", "no")


def log_path(root: Path) -> Path:
    import platformdirs

    folder = Path(os.path.expanduser(os.environ.get(SETTING, "")))
    if not folder.is_absolute():  # It would lie in the repository, where hosts start the server.
        folder = platformdirs.user_state_path("playbook-ls", appauthor=False) / "logs"
    key = sha256(os.fsencode(os.path.normcase(root.resolve()))).hexdigest()[:16]
    return folder / f"{key}.v{FORMAT_VERSION}.sqlite"


class Log:
    """Writes calls. Trouble with the log is reported once and never fails a call."""

    def __init__(self, root: Path) -> None:
        self._path = log_path(root)
        self._database: sqlite3.Connection | None = None
        self._warned = False

    def record(self, call: Call, sent: Iterable[str] = (), saved: Iterable[str] = ()) -> None:
        sent_texts, saved_texts = _by_key(sent), _by_key(saved)
        call = msgspec.structs.replace(call, sent=_keys(sent_texts), saved=_keys(saved_texts))
        try:
            self._write(call, sent_texts + saved_texts)
        except (sqlite3.Error, OSError) as error:
            self.close()
            if not self._warned:
                print(f"playbook-ls: calls are not being logged. {_trouble(self._path, error)}", file=sys.stderr)
            self._warned = True

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _write(self, call: Call, texts: list[tuple[str, int, str]]) -> None:
        with self._database or self._open() as database:
            database.executemany("INSERT OR IGNORE INTO texts (key, size, text) VALUES (?, ?, ?)", texts)
            row = msgspec.json.encode(call).decode()
            number = database.execute("INSERT INTO calls (call) VALUES (?)", [row]).lastrowid or 0
            if number % TRIM_EVERY == 0:
                database.execute("DELETE FROM calls WHERE id <= ?", [number - MOST_CALLS])
                database.execute(_TRIM_TEXTS, [MOST_TEXT_BYTES])

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        self._database = sqlite3.connect(self._path, timeout=0)
        # SQLite does not wait for the lock that turns on WAL, so servers that make the file together must.
        for _ in range(20):
            with suppress(sqlite3.OperationalError):
                self._database.execute("PRAGMA journal_mode = WAL")
                break
            time.sleep(0.005)
        self._database.executescript("PRAGMA busy_timeout = 2000;" + _SCHEMA)
        return self._database


def read_calls(root: Path) -> list[Call]:
    decode = msgspec.json.Decoder(Call).decode
    return [decode(call) for (call,) in _select(log_path(root), "SELECT call FROM calls ORDER BY id")]


def read_texts(root: Path) -> dict[str, str]:
    return dict(_select(log_path(root), "SELECT key, text FROM texts"))


def activity_use(root: Path, activity: str) -> Use | None:
    """How often agents chose `activity`. None if no choice of any activity is logged, or the log is unreadable."""
    path = log_path(root)
    try:
        files = [file.stat() for file in (path, Path(f"{path}-wal")) if file.exists()]
        choices, all_calls = _choices(root, path, tuple((file.st_mtime_ns, file.st_size) for file in files))
    except (LogError, OSError):
        return None
    return choices.get(activity, Use(0, all_calls, None)) if all_calls else None


def clear(root: Path) -> None:
    """Empty the log in place, as servers may have it open. One that is damaged is deleted."""
    path = log_path(root)
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA + _CLEAR)
    except sqlite3.OperationalError as error:
        raise LogError(f"{path}: {error}") from error
    except sqlite3.DatabaseError:
        for suffix in "", "-wal", "-shm":
            Path(f"{path}{suffix}").unlink(missing_ok=True)


@lru_cache(maxsize=4)
def _choices(root: Path, *_version: object) -> tuple[dict[str, Use], int]:
    calls = [call for call in read_calls(root) if call.kind == "activities" and call.is_choice]
    uses: dict[str, Use] = {}
    for call in calls:
        for name in call.names:
            uses[name] = Use(uses[name].calls + 1 if name in uses else 1, len(calls), call.time)
    return uses, len(calls)


def _select(path: Path, query: str) -> list[Any]:
    if not path.exists():
        return []
    try:
        with closing(sqlite3.connect(path)) as database:
            # A server that was killed as it made the file leaves one without tables.
            is_made = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'texts'").fetchone()
            return database.execute(query).fetchall() if is_made else []
    except sqlite3.Error as error:
        raise LogError(_trouble(path, error)) from error


def _trouble(path: Path, error: Exception) -> str:
    return f"{path}: {error}. If the log is damaged, `playbook-ls log --clear` starts a new one."


def _by_key(texts: Iterable[str]) -> list[tuple[str, int, str]]:
    return [(sha256(data := text.encode()).hexdigest()[:16], len(data), text) for text in texts]


def _keys(texts: Sequence[tuple[str, int, str]]) -> tuple[str, ...]:
    return tuple(key for key, _, _ in texts)
