import pytest

from playbook_ls.compiler.tokenizers import count
from tests.routing.fixtures import playbook

CODE = "duplicate-content"
RULE = (
    "Run the whole test suite before you commit, read every failure to its end, and never mark a test as skipped "
    "to make the run pass"
)


def test_a_passage_in_two_parts_of_an_activity(project):
    wrapped = RULE.replace(", ", ",\n")
    files = f"//- a.md\nFirst. {RULE}.\n//- b.md\n---\nowner: qa\n---\n# B\n\n- «{wrapped}».\n"
    (found,) = project(playbook(work="Work.\n- [a](a.md)\n- [b](b.md)") + files).check(CODE)
    assert f"{count(wrapped, 'o200k')} o200k tokens wasted" in found.message
    assert found.related[0].path == "a.md"


def test_an_activitys_own_prose(project):
    project(playbook(work=f"Work.\n- [a](a.md)\n\n«{RULE}».") + f"//- a.md\n{RULE}.\n").check(CODE)


def test_an_entry_file_and_its_import(project):
    project(f"//- CLAUDE.md\n@a.md\n\n«{RULE}».\n//- a.md\n{RULE}.\n").check(CODE)


@pytest.mark.parametrize(
    ("items", "frontmatter"),
    [
        ("- [a](a.md)\n\n### other\nOther.\n- [b](b.md)", ""),
        ("- [a](a.md)\n- [a's section](a.md#rule)", ""),
        ("- [a](a.md)\n- [b](b.md)", "---\nload: pointer\n---\n"),
        ("- [a](a.md)\n- [b](b.md)\n- Without: memory", "---\nlayer: memory\n---\n"),
    ],
)
def test_text_that_is_not_compiled_twice(project, items, frontmatter):
    project(playbook(work=f"Work.\n{items}") + f"//- a.md\n# Rule\n{RULE}\n//- b.md\n{frontmatter}{RULE}\n").check(CODE)
