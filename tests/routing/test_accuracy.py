"""The figures of docs/routing.md must not fall below the best baselines."""

import json
import re
from collections import defaultdict

from playbook_ls.routing.contest import Contest
from playbook_ls.routing.entries import Entry
from playbook_ls.routing.router import Router


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def slug(name):
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("#", "sharp").replace("++", "pp")).strip("-")


def test_ambiguity(shared):
    listed = rows(shared / "ambiguity/dev-catalogs.jsonl")
    catalogs = defaultdict(list)
    for row in listed:
        catalogs[row["catalog"], row["kind"]].append(Entry("", "skill", slug(row["name"]), row["description"]))
    flagged = set()
    for key, entries in catalogs.items():
        (contest := Contest()).update("", entries)
        flagged |= {(*key, *sorted((one.name, rival.name))) for one in entries for rival in contest.rivals(one)}
    labels = {
        (row["catalog"], row["kind"], *sorted(slug(row[side]["name"]) for side in "ab")): row["label"] == "ambiguous"
        for row in rows(shared / "ambiguity/dev-pairs.jsonl")
    }
    verdicts = [labels[pair] for pair in flagged & labels.keys()]
    assert sum(verdicts) / len(verdicts) > 0.8
    assert sum(verdicts) / sum(labels.values()) > 0.4
    assert len(flagged) <= 0.15 * len(listed)


def test_routing(shared):
    tools = rows(shared / "routing/tools.jsonl")
    router = Router({Entry("", "activity", tool["name"], tool["description"]): [] for tool in tools}, None)
    queries = rows(shared / "routing/dev-queries.jsonl")
    tops = [([one.entry.name for one in router.route(row["task"]).ranking[:3]], row["expect"]) for row in queries]
    assert sum(names[0] == right for names, right in tops) >= 0.47 * len(tops)
    assert sum(right in names for names, right in tops) >= 0.61 * len(tops)
