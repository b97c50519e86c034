import pytest

from playbook_ls.checks.pages import pages
from playbook_ls.documents.reference import Form
from playbook_ls.references.resolver import resolve
from playbook_ls.workspace.workspace import Workspace
from tests.support import REPOSITORY


def test_the_pages_of_the_diagnostics_are_current():
    written = {page.name: page.read_text("utf-8") for page in (REPOSITORY / "docs/diagnostics").iterdir()}
    assert written == pages(), "Run: python -m playbook_ls.checks.pages docs/diagnostics"


@pytest.mark.parametrize(
    "page", [*REPOSITORY.glob("*.md"), *sorted(REPOSITORY.glob("docs/**/*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    workspace = Workspace(REPOSITORY)
    path = workspace.path_of(page)
    links = [found for found in workspace.document(path).references if found.form is Form.LINK]
    assert [link.written for link in links if resolve(workspace, path, link).fault] == []
