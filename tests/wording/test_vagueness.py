import pytest

from playbook_ls.wording.claims import claim
from playbook_ls.wording.vagueness import vagueness

CASES = {
    "missing": ["", " \n"],
    "placeholder": [
        "TODO",
        "tbd.",
        "TODO: describe the export",
        "[TODO: say when to use it]",
        "<description>",
        "{{ description }}",
        "...",
        "Description goes here",
        "Lorem ipsum dolor sit amet",
        "Replace with a description of the skill.",
        "A brief description of what this skill does",
    ],
    "only-the-name": ["export-invoices", "Export invoices.", "A helpful skill for exporting invoices"],
    "generic": ["Helps with various tasks.", "Use this skill when needed.", "Processes data", "Does stuff with code"],
    None: [
        "Export invoices as CSV.",
        "Todo lists for the accounts team",
        "TODO comments: collect them in an issue",
        "Placeholder images for mockups",
        "Run a command.",
        "Get the current user.",
        "导出发票",
        "[Beta] Send invoices [EU]",
    ],
}


@pytest.mark.parametrize(("kind", "description"), [(kind, text) for kind, texts in CASES.items() for text in texts])
def test_vagueness(kind, description):
    assert vagueness(claim("export-invoices", description)) == kind
