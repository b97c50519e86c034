"""Times the MCP server beside an empty one on the same SDK.

The client is a bare pipe, so that none of its own cost flatters the ratios. Calls to the two servers alternate, so both
meet the same noise. Logging is on, as it is for users.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

EMPTY_SERVER = [sys.executable, str(Path(__file__).with_name("empty_mcp_server.py"))]
HOST = {"name": "claude-code", "version": "1"}  # Its cap is the highest, so each reply is a whole context.
STARTS = 7
ROUNDS = 3
PAUSES = 5
MEMORY_CALLS = 10_000
CALLS_PER_CONVERSATION = 5


class Server:
    """Started, greeted and asked for its tools, as a host does before the first turn."""

    def __init__(self, command, root, logs):
        started = perf_counter()
        environment = {**os.environ, "PLAYBOOK_LS_LOG": logs}
        self.process = subprocess.Popen(
            command, cwd=root, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.request("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=HOST)
        self.write(method="notifications/initialized")
        self.request("tools/list")
        self.startup_ms = (perf_counter() - started) * 1000

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def write(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def request(self, method, **params):
        self.write(id=1, method=method, params=params)
        return json.loads(self.process.stdout.readline())["result"]

    def call(self, tool, **arguments):
        """The milliseconds that the call took, and its receipt."""
        started = perf_counter()
        result = self.request("tools/call", name=tool, arguments=arguments)
        elapsed = (perf_counter() - started) * 1000
        text = result["content"][0]["text"]
        if result.get("isError"):
            raise RuntimeError(text)
        return elapsed, text.rpartition("context: ")[2]

    def instructions(self, activity, context="new"):
        return self.call("getInstructions", activities=[activity], context=context)

    def memory_mb(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024


def measure(command: list[str], root: Path, activities: list[str]) -> dict[str, float]:
    """`command` starts playbook-ls, without a subcommand. Times are medians."""
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as logs:
        for _ in range(STARTS):
            for name, start in ("Start-up", [*command, "mcp"]), ("Start-up of an empty server", EMPTY_SERVER):
                with Server(start, root, logs) as server:
                    times[name].append(server.startup_ms)
        with Server([*command, "mcp"], root, logs) as server, Server(EMPTY_SERVER, root, logs) as empty:
            times["First call for an activity"] = [server.instructions(activity)[0] for activity in activities]
            for activity, other in list(zip(activities, reversed(activities), strict=True)) * ROUNDS:
                elapsed, receipt = server.instructions(activity)
                times["Warm call"].append(elapsed)
                times["Call of an empty tool"].append(empty.call("empty")[0])
                times["Repeat, with its receipt"].append(server.instructions(activity, receipt)[0])
                times["A second activity"].append(server.instructions(other, receipt)[0])
            for activity in activities[:PAUSES]:
                sleep(1.1)  # After this, an activity that names a skill looks at the whole workspace again.
                times["Call after a pause"].append(server.instructions(activity)[0])
                times["Empty call after a pause"].append(empty.call("empty")[0])
            memory = _memory(server, activities)
    return {f"{name} (ms)": median(samples) for name, samples in times.items()} | memory


def _memory(server, activities):
    """Short conversations over random activities, so that most calls make a receipt that was never seen before."""
    choices = random.Random(0)
    memory = {"Memory (MB)": server.memory_mb()}
    receipt = "new"
    for number in range(1, MEMORY_CALLS + 1):
        _, receipt = server.instructions(choices.choice(activities), receipt)
        if number % CALLS_PER_CONVERSATION == 0:
            receipt = "new"
        if number % (MEMORY_CALLS // 2) == 0:
            memory[f"Memory after {number:,} calls (MB)"] = server.memory_mb()
    return memory
