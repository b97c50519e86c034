"""Runs the benchmark and prints Markdown tables. `tests/benchmark/run` sets it up and calls it."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.benchmark import commands, libraries, mcp_calls, requests, typing_latency
from tests.support import SHARED

PARTS = ("check", "typing", "commands", "requests", "mcp")
LARGE = "ten times"
ACTIVITIES = {"wshobson-agents": 200, "awesome-copilot": 100, LARGE: 1000}


def print_table(title, columns):
    rows = dict.fromkeys(row for figures in columns.values() for row in figures)
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in rows:
        cells = [figures.get(row) for figures in columns.values()]
        print(f"| {row} | {' | '.join('' if c is None else f'{c:,.0f}' if c >= 100 else f'{c:.3g}' for c in cells)} |")
    sys.stdout.flush()


def main(tools, parts, folder):
    product = tools / "product/bin/playbook-ls"
    roots = {name: libraries.unpack(name, folder) for name in ("sample", *libraries.CORPORA * SHARED.is_dir())}
    if SHARED.is_dir():
        roots[LARGE] = libraries.multiplied(roots["awesome-copilot"], folder / "large", 10)
    else:
        print("Only the sample is timed: the corpora and the latency script are not in ../shared.")
    runs = {name: 1 if name == LARGE else 3 for name in roots}
    if "check" in parts:
        columns = {name: commands.check(product, tools / "peers/bin", root, runs[name]) for name, root in roots.items()}
        print_table("Whole library", columns)
    if "typing" in parts and SHARED.is_dir():
        print_table("Typing", typing_latency.beside_bare_server(product, roots["awesome-copilot"], roots[LARGE]))
        for name in ("superpowers", "awesome-copilot") * (tools / "marksman").is_dir():
            print_table(f"Typing in {name}", typing_latency.beside_marksman(product, tools / "marksman", roots[name]))
    activities = {"sample": ["debug"]}
    activities |= {name: libraries.add_playbook(roots[name], ACTIVITIES[name]) for name in ACTIVITIES if name in roots}
    chosen = {name: root for name, root in roots.items() if name in ("sample", "awesome-copilot", LARGE)}
    if "requests" in parts:
        columns = {name: requests.measure(product, root, activities[name][0]) for name, root in chosen.items()}
        print_table("Requests, 95th percentile (ms)", columns)
    if "mcp" in parts:
        served = [name for name in activities if name != "awesome-copilot"]
        print_table("MCP", {name: mcp_calls.measure([product], roots[name], activities[name][:200]) for name in served})
    if "commands" in parts:
        columns = {
            name: commands.others(product, root, activities[name][0], runs[name]) for name, root in chosen.items()
        }
        print_table("Commands", columns)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="tests/benchmark/run")
    parser.add_argument("tools", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.tools, arguments.only, Path(scratch).resolve())
