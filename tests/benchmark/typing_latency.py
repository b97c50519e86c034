"""What an author waits for while typing, by the script in ../shared that can time any language server."""

import sys
import tempfile
from collections import defaultdict
from statistics import median

from tests.benchmark.libraries import skills
from tests.support import SHARED

ROUNDS = 3
TITLES = {
    "first_diagnostic_s": "Start to first diagnostic, no cache (s)",
    "edit_p50_ms": "Edit to diagnostics, median (ms)",
    "edit_p95_ms": "The same, 95th percentile (ms)",
    "definition_p50_ms": "Definition, median (ms)",
    "memory_mb": "Memory once idle (MB)",
}


def once(command, root, **environment):
    sys.path.insert(0, str(SHARED / "acceptance"))
    from latency import latency

    skill = (files := skills(root))[len(files) // 2]
    with tempfile.TemporaryDirectory() as cache:
        figures = latency(list(map(str, command)), root, skill, {"XDG_CACHE_HOME": cache, **environment})
    return {title: figures[key] for key, title in TITLES.items()}


def beside_bare_server(product, root, large):
    """Medians of rounds in which the servers take turns, so that all meet the same noise."""
    rounds = defaultdict(list)
    for _ in range(ROUNDS):
        rounds["bare server"].append(once([sys.executable, SHARED / "acceptance/bare_server.py"], root))
        rounds[root.name].append(once([product, "serve"], root))
        rounds["ten times"].append(once([product, "serve"], large))
        # The script does not wait until so large a library is indexed.
        del rounds["ten times"][-1][TITLES["memory_mb"]]
    return {name: {row: median(one[row] for one in found) for row in found[0]} for name, found in rounds.items()}


def beside_marksman(product, prefix, root):
    columns = {"playbook-ls": once([product, "serve"], root)}
    (root / ".marksman.toml").touch()
    environment = {"CONDA_PREFIX": str(prefix), "DOTNET_ROOT": str(prefix / "lib/dotnet")}
    try:
        return columns | {"marksman": once([prefix / "bin/marksman", "server"], root, **environment)}
    except TimeoutError:
        return columns | {"marksman (no answer in 45 s)": {}}
