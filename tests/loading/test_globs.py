import pytest

from playbook_ls.documents.parse import parse
from playbook_ls.loading.globs import globs_in, matches


@pytest.mark.parametrize(
    "written",
    [
        "**/*.{a,b}, src/**",
        '"**/*.{a,b},src/**"',
        '["**/*.{a,b}", "src/**"]',
        "[**/*.{a,b}, src/**]",
        "'**/*.{a,b}', 'src/**'",
        "\n  - '**/*.{a,b}'\n  - src/**",
        "\n  - **/*.{a,b}\n  - src/**",
    ],
)
def test_every_way_of_writing_globs(written):
    assert globs_in(parse(f"---\nglobs: {written}\n---\n").field("globs")) == ["**/*.{a,b}", "src/**"]


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("*.ts", "a.ts", True),
        ("*.ts", "web/a.ts", False),
        ("**/*.ts", ".config/a.ts", True),
        ("./web/", "web/a/b.ts", True),
        ("web", "website/a.ts", False),
        ("[", "[", True),
        ("{a,b}" * 30, "a" * 30, False),
    ],
)
def test_matching(glob, path, expected):
    assert matches([glob], path) is expected
