"""Whole commands, from start to exit."""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter, sleep

from tests.benchmark.libraries import skills

API = """
import sys, time
from playbook_ls import Playbook
playbook = Playbook(".")
playbook.compile(sys.argv[1]).text
started = time.perf_counter()
for _ in range(100):
    playbook.compile(sys.argv[1]).text
print((time.perf_counter() - started) * 10)
"""


def once(command, root, cache):
    """Seconds, and the peak megabytes of the largest process."""
    started = perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": cache}
    process = subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1) or b"Traceback" in errors:
        raise RuntimeError(f"{command} failed: {errors.decode()[-500:]}")
    return perf_counter() - started, usage.ru_maxrss / 1024


def cold(command, root, runs):
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            results.append(once(command, root, cache))
    return median(seconds for seconds, _ in results), median(megabytes for _, megabytes in results)


def after_an_edit(command, root, runs):
    """With the cache of the run before, and a paragraph added to the median skill since."""
    file = (files := skills(root))[len(files) // 2]
    original, times = file.read_bytes(), []
    with tempfile.TemporaryDirectory() as cache:
        once(command, root, cache)
        for number in range(runs):
            file.write_bytes(original + f"\nEdit {number}: see [this](gone-{number}.md).\n".encode())
            sleep(0.05)
            times.append(once(command, root, cache)[0])
    file.write_bytes(original)
    return median(times)


def check(product, peers, root, runs):
    seconds, megabytes = cold([product, "check"], root, runs)
    return {
        "`check`, no cache (s)": seconds,
        "`check`, peak memory (MB)": megabytes,
        "skillsaw (s)": cold([peers / "skillsaw", "lint", "."], root, 1)[0],
        "`check` after one edit (s)": after_an_edit([product, "check"], root, 2 * runs + 1),
        "agnix (s)": after_an_edit([peers / "agnix", "."], root, 2 * runs + 1),
    }


def others(product, root, activity, runs):
    """Every other command, on a library that has a playbook, with a warm cache."""
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *step], cwd=root, check=True, capture_output=True)
    calls = {
        "compile": ["compile", activity],
        "compile --format json": ["compile", activity, "--format", "json"],
        "tokens": ["tokens"],
        "context": ["context", "src/main.py", "--host", "claude"],
        "route": ["route", "write tests for the parser"],
        "graph": ["graph"],
        "export": ["export", "-o", "-"],
        "snapshot": ["snapshot"],
        "diff": ["diff", "HEAD"],
    }
    figures = {f"`{name}` (s)": after_an_edit([product, *call], root, runs) for name, call in calls.items()}
    warm = subprocess.check_output([sys.executable, "-c", API, activity], cwd=root)
    return figures | {
        "API: import, load and 101 compiles (s)": cold([sys.executable, "-c", API, activity], root, runs)[0],
        "API: a warm compile (ms)": float(warm),
    }
