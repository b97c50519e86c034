import pytest

CODE = "missing-heading"
FARES = """
//- docs/fares.md
# Fares
## Refunds — same-day sailings
## 3. Groups
## Bicycles (summer only)
## Zone 1
## Fares
<a id="Old-Name"></a>
"""


@pytest.mark.parametrize("anchor", ["refunds--same-day-sailings", "3-groups", "Fares", "fares-1", "old-name", "L10"])
def test_githubs_anchors_are_accepted(project, anchor):
    project(f"{FARES}//- CLAUDE.md\n[Fares](docs/fares.md#{anchor})").check(CODE)


@pytest.mark.parametrize(
    ("anchor", "near"),
    [
        ("refunds-same-day-sailings", "refunds--same-day-sailings"),
        ("2-groups", "3-groups"),
        ("bicycles", "bicycles-summer-only"),
        ("zone-2", None),
        ("pets", None),
    ],
)
def test_a_missing_one_is_reported_with_the_nearest(project, anchor, near):
    [found] = project(f"{FARES}//- CLAUDE.md\n[docs/fares.md#{anchor}](«docs/fares.md#{anchor}»)").check(CODE)
    assert [fix.change.edits[0].text for fix in found.fixes] == ([f"docs/fares.md#{near}"] if near else [])


def test_only_a_declaration_is_an_error(project):
    text = "---\nrequires: «docs/fares.md#pets»\n---\nSee `«docs/fares.md#dogs»` and [here](«#cats»)."
    found = project(f"{FARES}//- CLAUDE.md\n{text}").check(CODE)
    assert [each.severity for each in found] == ["error", "warning", "warning"]


def test_a_template_links_to_headings_that_its_product_will_have(project):
    project("//- skills/a/SKILL.md\n[Part](#{part})\n//- skills/a/templates/api.md\n[One](#resource-1)").check(CODE)


def test_anchors_that_github_and_browsers_add(project):
    links = "[a](#tide-times) [b](#user-content-fares) [c](#:~:text=cents) [d](«#tides»)"
    project(f"//- CLAUDE.md\n{links}\n\n<h2 align='center'>Tide <b>times</b></h2>\n\n## Fares\n").check()
