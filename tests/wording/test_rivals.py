import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbook_ls.wording.claims import claim
from playbook_ls.wording.phrases import own_phrases, shared_phrases
from playbook_ls.wording.rival_index import RivalIndex
from playbook_ls.wording.rivals import are_rivals

RIVALS = """\
review-code: Review code changes for bugs and style problems.
check-code: Check code changes for bugs and style issues.

review-pr: Review a pull request for bugs and style.
inspect-changes: Inspect the changes of a pull request for style and bugs.

fix-bug: Find the cause of a bug and fix it.
debug: Debug a failure: find its cause and fix the bug.

write-tests: Write unit tests for existing code.
add-tests: Add unit tests for existing code.

write-tests: Add or repair automated tests for behaviour that already exists.
test-coverage: Write automated tests that cover existing behaviour.

release-notes: Write release notes from the merged pull requests.
changelog: Draft the release notes from pull requests merged since the last tag.

search_docs: Search the documentation for a query.
find_docs: Find documentation pages that match a query.

summarize-meeting: Summarize a meeting transcript into decisions and action items.
meeting-notes: Turn a meeting transcript into notes with action items and decisions.

deploy: Deploy the service to production.
ship: Ship the service to production by deploying it.

website-cloner: Clone a website into a React project, with its assets and styles.
cloner-of-websites: Clone websites, assets and styles included.

alpha: Review pull requests for bugs.
beta: Review pull requests for bugs.

pdf-reader: Extract text and tables from PDF files.
pdf-extract: Extracts tables and text from PDF documents. Use when the user has a PDF.

code-reviewer: Expert code review specialist. Reviews code for quality, security and maintainability.
reviewer: Reviews code for security, quality and best practices. Use after writing code.

rechnung-pruefen: Prüft Rechnungen von Lieferanten und vergleicht sie mit der Bestellung.
belegkontrolle: Vergleicht die Rechnung eines Lieferanten mit den Bestellungen und prüft sie.

a: 审查代码变更，发现缺陷和风格问题。
b: 对代码变更进行审查，找出缺陷与风格问题。

a: プルリクエストのコードをレビューして、バグとスタイルの問題を指摘する。
b: コードレビューを行い、プルリクエストのバグやスタイルの問題を見つける。

proverka: Проверяет счета поставщиков и сверяет их с заказами.
sverka: Сверяет счёт поставщика с заказом и проверяет суммы.

commit: Write a commit message for the staged changes.
git-message: Generate commit messages from staged changes in git.

ledger-coach: Coaches bookkeepers. Use for month-end closing, bank reconciliation, payroll runs or audit trails.
close-books: Month-end closing and bank reconciliation for bookkeepers.

route-planning: Plan delivery routes and load trucks for a depot.
depot-dispatcher: Runs a depot day: plans delivery routes, loads trucks, books drivers and answers late customers.

alpha: Review pull requests for bugs and style.
beta: Review pull requests for bugs and style, and typos.
"""

DISTINCT = """\
python-testing: Write unit tests for Python code.
javascript-testing: Write unit tests for JavaScript code.

review-a: Review pull requests for bugs and style in Python.
review-b: Review pull requests for bugs and style in Go.

review-frontend: Review frontend code changes for bugs and style problems.
review-backend: Review backend code changes for bugs and style problems.

review-one: Review frontend code changes for bugs and style problems.
review-two: Review database code changes for bugs and style problems.

write-tests: Write tests for existing code.
write-docs: Write documentation for existing code.

create_issue: Create an issue in a GitHub repository.
update_issue: Update an issue in a GitHub repository.

get_issue: Get an issue in a GitHub repository.
list_issues: List issues in a GitHub repository.

create_issue: Create an issue in a GitHub repository.
create_file: Create a file in a GitHub repository.

one: Prepares the monthly tide report for the harbour. Use when a pilot wants the totals.
two: Prepares the monthly fuel report for the harbour. Use when a clerk wants the totals.

csv-to-json: Convert CSV tables into JSON records.
json-to-csv: Convert JSON records into CSV tables.

ledger-planning: Act as the planner of the ledger entries of an accounting team.
ledger-expert: Act as a ledger specialist who posts entries for an accounting team.

get_user: Get a user by ID.
get_order: Get an order by ID.

read_file: Read the contents of a file at a path.
write_file: Write contents to a file at a path.

deploy-staging: Deploy the service to the staging environment.
deploy-production: Deploy the service to the production environment.

review-code: Review a change for correctness and style.
security-review: Review a change for security vulnerabilities.

write-tests: Write unit tests for existing code.
fix-tests: Fix failing unit tests.

plan-feature: Plan a new feature before writing code.
implement-feature: Implement a new feature from its plan.

zoho-automation: Automate Zoho tasks via the gateway server. Always search tools first for current schemas.
asana-automation: Automate Asana tasks via the gateway server. Always search tools first for current schemas.

rechnung: Prüft Rechnungen von Lieferanten auf Fehler.
vertrag: Prüft Verträge von Lieferanten auf Fehler.

a: 为前端页面编写单元测试。
b: 为数据库迁移编写说明文档。

task-17: Handles report 17 for the finance team.
task-18: Handles report 18 for the finance team.

encrypt: Encrypt a file with a key.
decrypt: Decrypt a file with a key.
"""


def claims(pair):
    return [claim(*line.split(": ", 1)) for line in pair.strip().split("\n")]


@pytest.mark.parametrize("pair", RIVALS.split("\n\n"))
def test_copies_and_paraphrases_are_rivals(pair):
    a, b = claims(pair)
    assert are_rivals(a, b)
    assert are_rivals(b, a)


@pytest.mark.parametrize("pair", DISTINCT.split("\n\n"))
def test_siblings_are_not(pair):
    a, b = claims(pair)
    assert not are_rivals(a, b)
    assert not are_rivals(b, a)


REVIEW = "Review pull requests for bugs and style"


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (". Not for large changes: use `beta`.", "."),
        (". For large changes, see beta.", "."),
        (". Only for database migrations.", "."),
        (" in Python code.", "."),
        (". Use for invoices.", ". Use for payroll."),
        (". Not for migrations.", ", migrations included."),
    ],
)
def test_each_advice_separates_rivals(mine, theirs):
    assert are_rivals(claim("alpha", REVIEW), claim("beta", REVIEW + theirs))
    assert not are_rivals(claim("alpha", REVIEW + mine), claim("beta", REVIEW + theirs))


def test_naming_a_third_entry_separates_nothing():
    assert are_rivals(claim("alpha", f"{REVIEW}. Not for releases: use `gamma`."), claim("beta", REVIEW))


def test_a_name_used_as_a_plain_word_is_no_reference():
    assert are_rivals(claim("review", f"{REVIEW}."), claim("alpha", f"{REVIEW} problems."))


def test_requests_are_the_clauses_of_several_terms():
    requests = claim("a", "Use when asked to plan routes, load trucks or invoice.").requests
    assert requests == {frozenset({"plan", "rout"}), frozenset({"load", "truck"})}


def test_a_version_in_a_name_is_part_of_its_subject():
    assert claim("ledger18-upgrade", "Upgrade to Ledger 18.").subject == {"ledger", "18", "upgrad"}


def test_an_action_in_a_name_separates_only_if_the_other_lacks_it():
    both = "Debugs and optimizes slow warehouse queries, reading their plans."
    assert are_rivals(claim("debug-queries", both), claim("optimize-queries", f"{both} Adds indexes."))
    assert not are_rivals(
        claim("debug-queries", both.replace(" and optimizes", "")),
        claim("optimize-queries", both.replace("Debugs and ", "")),
    )


def test_phrases_are_as_written():
    a, b = claim("a", "Reviews Pull Requests for typos."), claim("b", "Review a pull request.")
    assert shared_phrases(a, b) == ["Reviews Pull Requests"]
    assert own_phrases(a, b) == ["typos"]


WORDS = st.sampled_from(["review", "test", "invoice", "order", "python", "ledger", "tide", "page", "code", "the"])
TEXTS = st.lists(WORDS, max_size=12).map(" ".join) | st.builds("Check the {} of a {} in {}".format, WORDS, WORDS, WORDS)
CLAIMS = st.builds(claim, st.lists(WORDS, max_size=3).map("-".join), TEXTS)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.none() | CLAIMS | CLAIMS), min_size=10, max_size=30))
def test_an_edited_index_loses_no_rival(edits):
    index, entries = RivalIndex(), {}
    for key, new in edits:
        if new:
            index.add(key, new)
            entries[key] = new
        else:
            index.discard(key)
            entries.pop(key, None)
    for one in entries.values():
        found = {key for key, other in index.candidates(one) if are_rivals(one, other)}
        assert found == {key for key, other in entries.items() if are_rivals(one, other)}


@pytest.mark.parametrize("name", ["brand{}-automation", "entry-{}"])
def test_siblings_from_one_template_are_not_compared(name):
    index = RivalIndex()
    entries = [claim(name.format(n), f"Automate Brand{n} through the gateway of the team.") for n in range(200)]
    for key, entry in enumerate(entries):
        index.add(key, entry)
    assert sum(len(list(index.candidates(entry))) for entry in entries) < 3 * len(entries)
