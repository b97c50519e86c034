import json

import pytest

from tests.routing.fixtures import INVOICES, REVIEW, playbook, skill

PLAYBOOK = playbook(review=REVIEW, books=f"{INVOICES}\n- Example: close the quarter")


@pytest.fixture(autouse=True)
def words_only(monkeypatch):
    monkeypatch.delenv("PLAYBOOK_LS_SEMANTIC", raising=False)


def winners(done):
    return [json.loads(line)["ranking"][0]["name"] for line in done.stdout.splitlines()]


def test_shows_the_deciding_words_and_the_margin(project):
    rows = project(PLAYBOOK).cli("route", "an odd invoice").stdout.splitlines()
    name, score, word = rows[0].split()
    assert (name, word) == ("books", "invoice")
    assert rows[1] == f"books leads by {score}."


def test_answers_each_line_of_stdin(project):
    done = project(PLAYBOOK).cli("route", "--format", "json", stdin="this quarter\r\n\na bug\n")
    assert winners(done) == ["books", "review", "review"]


def test_says_when_nothing_fits(project):
    assert project(PLAYBOOK).cli("route", "tides").stdout == "No description fits this request.\n"


def test_ranks_skills_without_a_playbook(project):
    made = project(skill("skills/a", REVIEW) + skill("skills/b", INVOICES) + skill(".claude/skills/b", INVOICES))
    ranking = json.loads(made.cli("route", "invoice", "--format", "json").stdout)["ranking"]
    assert [each["name"] for each in ranking] == ["b", "a"]


def test_nothing_to_route_to(project):
    done = project().cli("route", "invoice")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no activities or skills" in done.stderr


def test_a_model_that_cannot_be_had_is_named_once(project):
    made = project(PLAYBOOK + '//- .playbook-ls.toml\nsemantic = true\nsemantic-model = "model"\n//- model/empty\n')
    done = made.cli("route", "--format", "json", stdin="invoice\nbug\n")
    assert winners(done) == ["books", "review"]
    assert done.stderr.count("Ranked by words alone") == 1


def test_the_model_relates_texts_that_share_no_word(project, monkeypatch):
    monkeypatch.setenv("PLAYBOOK_LS_SEMANTIC", "1")
    done = project(PLAYBOOK).cli("route", "the vendor billed us too much", "--format", "json")
    if "Ranked by words alone" in done.stderr:
        pytest.skip(done.stderr)
    assert winners(done) == ["books"]
