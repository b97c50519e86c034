import json

import jsonschema
import pytest

from playbook_ls.review.export import export_schema
from tests.support import REPOSITORY

LIBRARY = """
    //- PLAYBOOK.md
    ---
    budget: 8k
    ---
    # Our *playbook*
    ## Always
    Be brief.
    - [](rules/)
    ## Activities
    ### Write tests
    Add tests.
    - [](rules/a.md#naming)
    - [](#read)
    - Skill: tdd, *
    - Tools: tools.json
    - Budget: 900
    - Without: memory
    - Example: cover the parser

    Run them.
    ### read
    - [](rules/a.md)
    //- rules/a.md
    # Naming
    //- .claude/skills/tdd/SKILL.md
    //- tools.json
    []
"""


def test_the_export_mirrors_the_markdown(project):
    files = project(LIBRARY)
    exported = json.loads(files.cli("export", "-o", "-").stdout)
    assert not (files.root / "playbook.json").exists()
    assert (exported["format"], exported["title"], exported["budget"]) == (1, "Our playbook", 8000)
    assert exported["always"] == {"items": [{"kind": "folder", "target": "rules/"}], "instructions": "Be brief."}
    assert exported["activities"][0] == {
        "name": "write-tests",
        "title": "Write tests",
        "description": "Add tests.",
        "items": [
            {"kind": "section", "target": "rules/a.md#naming"},
            {"kind": "activity", "target": "#read"},
            {"kind": "skill", "target": "tdd"},
            {"kind": "registry", "target": "*"},
            {"kind": "tools", "target": "tools.json"},
        ],
        "instructions": "Run them.",
        "budget": 900,
        "without": ["memory"],
        "examples": ["cover the parser"],
    }
    schema = json.loads(files.cli("export", "--schema").stdout)
    jsonschema.validate(exported, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(exported | {"format": 2}, schema)


def test_the_published_schema_is_current():
    assert (REPOSITORY / "docs/playbook.schema.json").read_text("utf-8") == export_schema()


def test_check_fails_on_drift_but_not_on_layout(project):
    files = project(LIBRARY)
    assert "playbook.json is missing" in files.cli("export", "--check").stderr
    assert files.cli("export").returncode == 0
    files.write("playbook.json", json.dumps(json.loads(files.read("playbook.json")), indent=4).replace("\n", "\r\n"))
    assert files.cli("export", "--check").returncode == 0
    files.write("PLAYBOOK.md", files.read("PLAYBOOK.md").replace("900", "950"))
    done = files.cli("export", "--check")
    assert done.returncode == 1
    assert '+      "budget": 950,' in done.stdout
    assert "950" not in files.read("playbook.json")


@pytest.mark.parametrize("output", ["tools.json", "PLAYBOOK.md"])
def test_another_file_is_never_overwritten(project, output):
    files = project(LIBRARY)
    before = files.read(output)
    assert "is not an export" in files.cli("export", "-o", output).stderr
    assert files.read(output) == before


@pytest.mark.parametrize("options", [(), ("-o", "playbook.json"), ("-o", "out/playbook.json")])
def test_no_link_in_the_repository_is_written_through(project, tmp_path, options):
    files = project(LIBRARY)
    (outside := tmp_path / "outside").mkdir()
    (files.root / "out").symlink_to(outside)
    (files.root / "playbook.json").symlink_to(outside / "playbook.json")
    assert "behind a symlink" in files.cli("export", *options).stderr
    assert not list(outside.iterdir())


def test_a_playbook_that_does_not_compile_is_not_exported(project):
    files = project(LIBRARY.replace("- Budget: 900", "- Be quick"))
    assert files.cli("export").returncode == 1
    assert not (files.root / "playbook.json").exists()
