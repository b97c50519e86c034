import pytest

from playbook_ls.refactoring.moving import plan_moves
from tests.refactoring.applying import assert_becomes, before


@pytest.fixture
def check(project):
    def run(old, new, fixture):
        files = project(before(fixture))
        assert_becomes(project, files, plan_moves(files.workspace, [(old, new)]).change, fixture)

    return run


def test_each_reference_keeps_its_style(check):
    check(
        "docs/é a.md",
        "guide/é (b) c.md",
        r"""
        //- ⟦docs/é a→guide/é (b) c⟧.md
        # Top
        //- CLAUDE.md
        [1](⟦docs/é%20a→guide/é%20%28b%29%20c⟧.md#top) [2](<./⟦docs/é a→guide/é (b) c⟧.md> "title")
        [3](/⟦docs/%C3%A9%20a→guide/%C3%A9%20%28b%29%20c⟧.md?plain=1) [4][label]
        @./⟦docs/é\ a→guide/é\ (b)\ c⟧.md

        [label]: <⟦docs/é a→guide/é (b) c⟧.md>
        """,
    )


def test_references_in_the_moved_file(check):
    check(
        "a.md",
        "docs/deep/a.md",
        """
        //- ⟦→docs/deep/⟧a.md
        ---
        requires: ⟦→../../⟧b.md
        ---
        # A
        [1](⟦./→../../⟧b.md) [2](#a) [3](/b.md) [4](⟦docs→..⟧/) ![5](⟦docs→..⟧/c.png) [6](gone.md) [7](a.md)
        `docs/c.png` is from the root.
        @⟦→../../⟧../outside.md
        //- b.md
        //- docs/c.png
        """,
    )


def test_paths_in_a_skill(check):
    check(
        "plugins/p/skills/s/scripts/scan.py",
        "plugins/p/skills/s/bin/find.py",
        r"""
        //- plugins/p/skills/s/⟦scripts/scan→bin/find⟧.py
        //- plugins/p/skills/s/SKILL.md
        `⟦scan→find⟧.py` is [`⟦scripts/scan→bin/find⟧.py`](⟦scripts/scan→bin/find⟧.py).
        //- plugins/p/skills/s/references/use.md
        ```sh
        python ⟦scripts/scan→bin/find⟧.py --all
        python ${CLAUDE_PLUGIN_ROOT}/skills/s/⟦scripts/scan→bin/find⟧.py
        python {baseDir}/⟦scripts/scan→bin/find⟧.py
        python .\⟦scripts\scan→bin\find⟧.py
        ```
        """,
    )


def test_a_space_does_not_split_a_command(check):
    check("a/x.sh", "a/x y.sh", '//- a/⟦x→x y⟧.sh\n//- CLAUDE.md\n```sh\nsh ⟦a/x.sh→"a/x y.sh"⟧\n```\n')


def test_a_folder_keeps_the_links_inside_it(check):
    check(
        "docs",
        "team/rules",
        """
        //- ⟦docs→team/rules⟧/a.md
        [b](b.md) [up](⟦→../⟧../README.md)
        //- ⟦docs→team/rules⟧/b.md
        //- docs-old/a.md
        //- README.md
        [all](⟦docs→team/rules⟧/) [old](docs-old/a.md)
        """,
    )


def test_a_skill_is_renamed_with_its_folder(check):
    check(
        "skills/old-name",
        "skills/new-name",
        """
        //- skills/⟦old→new⟧-name/SKILL.md
        ---
        name: ⟦old→new⟧-name
        ---
        //- AGENTS.md
        Use $⟦old→new⟧-name.
        """,
    )


def test_a_skill_that_changes_plugin(check):
    check(
        "plugins/a/skills/lint",
        "plugins/b/skills/lint",
        """
        //- plugins/⟦a→b⟧/skills/lint/SKILL.md
        Run `${CLAUDE_PLUGIN_ROOT}/skills/lint/run.sh`.
        //- plugins/⟦a→b⟧/skills/lint/run.sh
        //- plugins/a/commands/go.md
        Use ⟦a→b⟧:lint.
        """,
    )


def test_a_marketplace_follows_its_plugin(check):
    check(
        "old",
        "new",
        """
        //- .claude-plugin/marketplace.json
        {"plugins": [{"name": "kit", "source": "./⟦old→new⟧", "skills": ["./skills/lint"]}]}
        //- ⟦old→new⟧/skills/lint/SKILL.md
        //- README.md
        Use kit:lint.
        """,
    )


def test_a_newcomer_does_not_capture_a_reference(check):
    check(
        "draft.md",
        "skills/s/references/forms.md",
        """
        //- ⟦draft→skills/s/references/forms⟧.md
        //- skills/s/forms.md
        //- skills/s/SKILL.md
        //- skills/s/references/use.md
        See `⟦→../⟧forms.md`.
        """,
    )


def test_a_way_through_a_symlink_is_kept(check):
    check(
        "shared/a.md",
        "shared/b.md",
        "//- shared/⟦a→b⟧.md\n//- docs -> shared\n//- CLAUDE.md\n@docs/⟦a→b⟧.md\n",
    )


def test_a_symlink_itself_is_moved(check):
    check("link.md", "alias.md", "//- a.md\n//- ⟦link→alias⟧.md -> a.md\n//- CLAUDE.md\n@⟦link→alias⟧.md\n@a.md\n")


def test_only_letter_case_changes(check):
    check("a.md", "A.md", "//- ⟦a→A⟧.md\n//- CLAUDE.md\n\ufeff😀 [x](⟦a→A⟧.md)\r\n@⟦a→A⟧.md\r")


def test_a_path_that_starts_at_the_skill_named_beside_it(check):
    check(
        "skills/my-kit",
        "my-kit",
        """
        //- ⟦skills/→⟧my-kit/SKILL.md
        //- skills/common.md
        //- docs/deep/a.md
        See `my-kit`'s `../⟦→skills/⟧common.md`.
        """,
    )


def test_marks_in_a_new_name_stay_text_in_links(check):
    check(
        "a.md",
        "_b_&amp;.md",
        r"""
        //- ⟦a→_b_&amp;⟧.md
        //- CLAUDE.md
        [⟦a→\_b\_\&amp;⟧.md](⟦a→_b_%26amp;⟧.md) [`⟦a→_b_&amp;⟧.md`](<⟦a→_b_%26amp;⟧.md>)
        """,
    )


@pytest.mark.parametrize(("name", "word"), [("it's", "it's"), ("x;y", "x;y"), ("$(y)", r"\$(y)")])
def test_marks_in_a_new_name_do_not_act_in_a_command(check, name, word):
    check(
        "skills/s/x.sh",
        f"skills/s/{name}.sh",
        f"""
        //- skills/s/⟦x→{name}⟧.sh
        //- skills/s/SKILL.md
        ```sh
        sh ⟦→"⟧${{CLAUDE_SKILL_DIR}}/⟦x.sh→{word}.sh"⟧
        sh "./⟦x→{word}⟧.sh"
        sh ~/⟦→"⟧.claude/skills/s/⟦x.sh→{word}.sh"⟧
        ```
        """,
    )
