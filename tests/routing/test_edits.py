"""The indexes outlive edits, so they must stay equal to fresh ones."""

import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.workspace import Workspace
from tests.routing.fixtures import INVOICES, REVIEW, playbook, skill

TEXTS = st.sampled_from([REVIEW, INVOICES, f"{REVIEW} Not for books: use `b`.", f"{INVOICES} Flag totals.", "TODO"])
NAMES = st.sampled_from(["a", "b", "c", "review"])
EXAMPLES = st.lists(st.sampled_from(["supplier invoice", "review a pull request", "totals of a supplier"]), max_size=2)
BODIES = st.builds(lambda text, examples: "\n- Example: ".join([text, *examples]), TEXTS, EXAMPLES)
FOLDERS = st.sampled_from([".gemini/skills", ".agents/skills"])
FILES = st.one_of(
    st.builds(lambda folder, name, text: skill(f"{folder}/{name}", text), FOLDERS, NAMES, TEXTS),
    st.dictionaries(NAMES, BODIES).map(lambda bodies: playbook(**bodies)),
)


def everything(workspace):
    return [each for path in instruction_files(workspace) for each in diagnose(workspace, path)]


@settings(max_examples=30)
@given(st.lists(st.lists(st.tuples(FILES, st.integers(0, 4)), min_size=1, max_size=3), min_size=3, max_size=8))
def test_edited_equals_fresh(project, batches):
    shutil.rmtree(project().root)
    made = project()
    for batch in batches:
        for fixture, keep in batch:
            path, _, text = fixture.removeprefix("//- ").partition("\n")
            made.write(path, text)
            if not keep:
                (made.root / path).unlink()
        made.workspace.refresh()
        assert everything(made.workspace) == everything(Workspace(made.root))


def test_an_edit_touches_only_old_and_new_rivals(project):
    descriptions = {"edited": REVIEW, "old": REVIEW, "new": INVOICES, "bystander": "Print tide tables for a harbour."}
    workspace = project("".join(skill(f"skills/{name}", text) for name, text in descriptions.items())).workspace
    workspace.edit(path := "skills/edited/SKILL.md", text := workspace.raw_text(path))
    everything(workspace)
    touched = set()
    workspace.memo.on_change(diagnose, lambda path: touched.add(path.split("/")[1]))
    workspace.edit(path, text.replace(REVIEW, INVOICES))
    assert touched == {"edited", "old", "new"}
