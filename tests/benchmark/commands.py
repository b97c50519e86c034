"""Whole commands, from start to exit."""

import os
import re
import subprocess
import sys
import tempfile
from statistics import median
from time import sleep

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
# A child's peak memory starts at its parent's, so the parent has to be small.
TIMER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def once(command, root, cache):
    """Seconds, and the peak megabytes of the largest process."""
    environment = os.environ | {"XDG_CACHE_HOME": cache}
    run = subprocess.run([sys.executable, "-S", "-c", TIMER, *command], cwd=root, env=environment, capture_output=True)
    status, seconds, kilobytes = map(float, run.stdout.split())
    if status not in (0, 1) or b"Traceback" in run.stderr:
        raise RuntimeError(f"{command} failed: {run.stderr.decode()[-500:]}")
    return seconds, kilobytes / 1024


def cold(command, root, runs):
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            results.append(once(command, root, cache))
    return median(seconds for seconds, _ in results), median(megabytes for _, megabytes in results)


def add_paragraph(text, number):
    return text + b"\nEdit %d: see [this](gone-%d.md).\n" % (number, number)


def reword_description(text, number):
    return re.sub(rb"\ndescription:\W*", rb"\g<0>w%d " % number, text, count=1)


def after_an_edit(command, root, runs, edit=add_paragraph):
    """With the cache of the run before, and the median skill edited since."""
    file = (files := skills(root))[len(files) // 2]
    original, times = file.read_bytes(), []
    with tempfile.TemporaryDirectory() as cache:
        once(command, root, cache)
        for number in range(runs):
            file.write_bytes(edit(original, number))
            sleep(0.05)
            times.append(once(command, root, cache)[0])
    file.write_bytes(original)
    return median(times)


def cold_check(product, root, runs):
    seconds, megabytes = cold([product, "check"], root, runs)
    return {"`check`, no cache (s)": seconds, "`check`, peak memory (MB)": megabytes}


def check(product, peers, root, runs):
    return cold_check(product, root, 3) | {
        "skillsaw (s)": cold([peers / "skillsaw", "lint", "."], root, runs)[0],
        "`check` after one edit (s)": after_an_edit([product, "check"], root, 2 * runs + 1),
        "`check` after a new description (s)": after_an_edit([product, "check"], root, runs, reword_description),
        "agnix (s)": after_an_edit([peers / "agnix", "."], root, 2 * runs + 1),
    }


def others(product, root, activity, runs):
    """Every command, on a library that has a playbook. The cache is warm, except where named."""
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *step], cwd=root, check=True, capture_output=True)
    calls = {
        "check": ["check"],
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
    return {
        **cold_check(product, root, runs),
        **figures,
        "API: import, load and 101 compiles, no cache (s)": cold([sys.executable, "-c", API, activity], root, runs)[0],
        "API: a warm compile (ms)": float(warm),
    }
