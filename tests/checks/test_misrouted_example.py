from tests.routing.fixtures import INVOICES, REVIEW, playbook

CODE = "misrouted-example"


def test_an_example_never_votes_for_itself(project):
    made = project(playbook(review=f"{REVIEW}\n- Example: «check the supplier's invoice»", books=INVOICES))
    (found,) = made.check(CODE)
    assert '`books` clearly better than `review` ("supplier", "invoice")' in found.message


def test_the_name_of_another_activity_is_enough(project):
    project(playbook(books=f"{INVOICES}\n- Example: «review this»", review=REVIEW)).check(CODE)


def test_other_examples_vote(project):
    examples = "\n- Example: check a supplier invoice\n- Example: is this supplier invoice right"
    project(playbook(review=REVIEW + examples, books=INVOICES)).check(CODE)


def test_a_close_call_or_no_fit_is_not_reported(project):
    examples = "\n- Example: review the supplier invoice page\n- Example: have a look"
    project(playbook(review=REVIEW + examples, books=INVOICES)).check(CODE)


def test_words_after_not_for_attract_nothing(project):
    books = f"{INVOICES} Not for tide tables: use `review`."
    project(playbook(review=f"{REVIEW}\n- Example: print tide tables", books=books)).check(CODE)
