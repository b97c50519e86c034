"""The libraries that are timed: the sample, the corpora, and larger ones made from them."""

import random
import re
import shutil
import tarfile

from playbook_ls.workspace.catalog import description
from playbook_ls.workspace.workspace import Workspace
from tests.support import SAMPLE, SHARED

CORPORA = ("superpowers", "wshobson-agents", "awesome-copilot")


def unpack(name, folder):
    if name == "sample":
        return shutil.copytree(SAMPLE, folder / name)
    with tarfile.open(SHARED / "corpora" / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / name


def multiplied(source, root, times):
    """Further copies of every skill, agent and instruction file, side by side under new names."""
    shutil.copytree(source, root)
    for copy in range(2, times + 1):
        for entry in (entry for kind in ("skills", "agents", "instructions") for entry in (source / kind).iterdir()):
            stem, dot, ending = entry.name.partition(".")
            target = root / entry.parent.name / f"{stem}-v{copy}{dot}{ending}"
            (shutil.copytree if entry.is_dir() else shutil.copy)(entry, target)
            for file in target.rglob("SKILL.md") if entry.is_dir() else [target]:
                name = file.parent.name if entry.is_dir() else f"{stem}-v{copy}"
                file.write_text(re.sub(r"(?m)^name:.*", f"name: {name}", file.read_text("utf-8"), count=1), "utf-8")
    return root


def skills(root):
    """From the smallest to the largest."""
    return sorted(root.glob("**/skills/*/SKILL.md"), key=lambda file: (file.stat().st_size, file))


def add_playbook(root, size):
    """Activities with real descriptions, each with a skill by name and two by link. Returns their names."""
    chance, workspace = random.Random(0), Workspace(root)
    files = [file.relative_to(root).as_posix() for file in skills(root)]
    described = {description(workspace, workspace.path_of(file)): file for file in sorted(root.rglob("*.md"))}
    chosen = [(text, file) for text, file in described.items() if text[:1].isalpha() and "@" not in text]
    usable = [path for path in files if "@" not in (root / path).read_text("utf-8")]
    lines, names = ["---", "budget: 20000", "---", "## Always", f"- [Rules]({usable[0]})", "## Activities"], []
    for number in range(size):
        text, file = chosen[number % len(chosen)]
        stem = file.parent.name if file.name == "SKILL.md" else file.name.partition(".")[0]
        names.append(f"{re.sub(r'[^a-z0-9]+', '-', stem.lower()).strip('-')}-{number}")
        first, *links = chance.sample(usable, 3)
        lines += [
            f"### {names[-1]}",
            text,
            "",
            f"- Skill: {first.split('/')[-2]}",
            *(f"- [More]({p})" for p in links),
            "",
        ]
    (root / "PLAYBOOK.md").write_text("\n".join(lines), "utf-8")
    return names
