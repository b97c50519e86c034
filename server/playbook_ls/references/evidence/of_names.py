"""A name is meant to resolve if it is called a skill or an agent, or stands in a list of them."""

import re

from playbook_ls.documents.headings import folded
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts.host import Kind
from playbook_ls.references.evidence.grounds import Ground, is_blank, is_stand_in
from playbook_ls.references.evidence.scene import Scene
from playbook_ls.references.evidence.surroundings import Surroundings
from playbook_ls.references.names import command_groups, is_external, longer_names, plugin_names
from playbook_ls.references.resolver import resolutions, unplaced_references
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

# Agents, modes, commands and skills that come with a host.
_BUILT_IN = frozenset(
    {"general-purpose", "explore", "plan", "task", "agent", "ask", "edit", "default", "worker", "explorer"}
    | {"statusline-setup", "claude-code-guide", "code-review", "security-review", "pr-comments", "add-dir"}
    | {"skill-creator", "skill-installer", "claude-api", "simplify", "loop", "schedule", "review", "init"}
    | {"output-style", "release-notes", "reload-plugins", "terminal-setup", "install-github-app", "list-dirs"}
)
_NAME_LIST = re.compile(r"(?i)\b(?:related|companion|complementary|sibling|required|other|next|with) (?:skills|agents)")
_ANY_NAME_LIST = re.compile(r"(?i)skills?\b|agents\b|commands\b|related|see also|integration")
# "the x skill to", but not "the project-local skill folders".
_ONE_SKILL = re.compile(
    r"""[`*"']+ skill\b| skill(?:$|[^\w\s]| \W)"""
    r"| skill (?:to|for|if|when|instead|first|before|after|using|and|or|in|with|that)\b"
)
_ONE_AGENT = re.compile(r" (?:sub-?)?agent\b(?![-/]| (?:[a-z]+s|pattern|type|mode|model|approach)\b)")
# "code-checker", but not "read-only" or "per-user".
_ROLE = re.compile(r"(?<!^per)(?<!^multi)(?<!^single)(?<!^cross)-(?:\w{3,}(?:er|or|ist)|architect|expert|analyst)$")
_NAME_COLUMN = re.compile(r"(?i)\W*(?:\w+ )?(?:skill|(?:sub-?)?agent)(?:s| name|\(s\))?\W*")
_OF_NAMES = re.compile(r"(?i)\b(?:skill|agent)s\b")
_ROUTED = re.compile(r"[`*]*(?:[.,;)]|\s*$|\s*\|| (?:instead|first|for|when|if)\b)")
_CITING = re.compile(r"(?i)\b(?:see|per|via|follow|consult|(?:covered|described|defined|lives?) in|owned by) [`*]+$")
_CALLED = re.compile(r"[`*]* (skill|(?:slash )?command)\b")


def ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    cues, name = reference.cues, folded(reference.target)
    plugin, _, bare = name.replace("::", ":").rpartition(":")
    if plugin:
        # Another plugin's skill is installed elsewhere.
        is_own = plugin.partition(":")[0] in plugin_names(workspace) and (cues or "-" in bare)
        is_grouped = cues & Cue.INVOKED and plugin in command_groups(workspace)
        found = Ground.STRONG if is_own or is_grouped else Ground.NONE
    elif cues & Cue.FIELD:
        found = _field_ground(workspace, source, reference)
    elif cues & (Cue.SKILL | Cue.AGENT):
        is_name = cues & Cue.MARKED and ("-" in name or name in longer_names(workspace))
        is_possible = (cues & Cue.MARKED or "-" in name) if cues & Cue.SKILL else _ROLE.search(name)
        found = Ground.STRONG if is_name else Ground.WEAK if is_possible else Ground.NONE
    else:
        found = Ground.FAINT if _may_be_one_of_several(workspace, source, reference) else Ground.NONE
    if not found or name in _BUILT_IN or is_blank(name) or is_stand_in(name) or is_external(workspace, name):
        return Ground.NONE
    if found is Ground.FAINT and name in plugin_names(workspace):
        return Ground.NONE
    # A workspace with no skills at all takes them from elsewhere.
    kinds = (Kind.AGENT,) if cues & Cue.AGENT else (Kind.SKILL, Kind.COMMAND)
    return found if plugin or any(files_of(workspace, kind) for kind in kinds) else Ground.NONE


def _field_ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    cues, found = reference.cues, role(workspace, source)
    if not cues & (Cue.SKILL | Cue.AGENT):
        return Ground.NONE
    # Outside an agent or a command, `agents` says whom a file is for, and `skills` may be topics.
    is_setting = not cues & (Cue.FENCED | Cue.MARKED)
    if is_setting and found and found.kind in (Kind.AGENT, Kind.COMMAND):
        return Ground.STRONG
    if is_setting and found and found.kind is Kind.SKILL and _forks_to(workspace, source, reference.target):
        return Ground.STRONG
    return Ground.STRONG if "-" in reference.target and (cues & Cue.SKILL or not is_setting) else Ground.NONE


def _forks_to(workspace: Workspace, path: str, agent: str) -> bool:
    document = workspace.document(path)
    return document.setting("context") == "fork" and document.setting("agent") == agent


def _may_be_one_of_several(workspace: Workspace, source: str, reference: Reference) -> bool:
    cues = reference.cues
    if cues & Cue.FENCED or ("-" not in reference.target and not cues & Cue.LISTED):
        return False
    return bool(cues & (Cue.LISTED | Cue.INVOKED) or _names_others(workspace, source))


@compared
def _names_others(workspace: Workspace, path: str) -> bool:
    pairs = zip(unplaced_references(workspace, path), resolutions(workspace, path), strict=True)
    return any(each.form is Form.NAME and found.path not in (None, path) for each, found in pairs)


def was_meant(scene: Scene, reference: Reference, ground: Ground) -> bool:
    around, cues = scene.around(reference), reference.cues
    if ground is Ground.STRONG:
        is_shown = cues & Cue.FENCED and not cues & (Cue.FIELD | Cue.INVOKED) and not around.is_used()
        is_borne_out = not is_shown and not around.is_made()
    elif ground is Ground.WEAK and not cues & Cue.SKILL:
        is_borne_out = around.is_used() and bool(_ONE_AGENT.match(around.after))
    elif ground is Ground.WEAK:
        before, is_sent = around.before.lower(), around.is_used()
        has_noun_after = around.after.lstrip("`*\"' ").lower().startswith("skill")
        is_named = before.endswith("skill: ") or (is_sent and not has_noun_after)
        is_borne_out = is_named or (bool(_ONE_SKILL.match(around.after)) and (is_sent or before.endswith("the `")))
    else:
        tests = (_is_listed, _is_invoked, _is_in_run, _is_routed, _is_cited)
        is_borne_out = any(test(scene, reference, around) for test in tests)
    return is_borne_out and not scene.explains(reference, around, is_direct=False)


def _is_listed(scene: Scene, reference: Reference, around: Surroundings) -> bool:
    is_compound = "-" in reference.target
    if not reference.cues & (Cue.LISTED | Cue.LEADING):
        return bool(_NAME_LIST.search(around.before)) and around.before.rstrip("`*/ ").endswith((":", ",", " and"))
    if is_compound and around.opens_line() and around.is_under(_NAME_LIST) and scene.kind is not Kind.RULE:
        return True
    if not is_compound and not around.is_under(_NAME_LIST):
        return False
    is_titled = around.is_under(_ANY_NAME_LIST) or _NAME_COLUMN.fullmatch(around.column_title)
    return scene.sound_neighbours(reference, around) > (0 if is_titled else 1)


def _is_in_run(scene: Scene, reference: Reference, around: Surroundings) -> bool:
    """ "`a`, `b` and `c`", where most of the others resolve."""
    if "-" not in reference.target or not (sound := scene.sound_in_run(reference, around)):
        return False
    is_titled = _OF_NAMES.search(around.before) or around.is_under(_NAME_LIST)
    return sound > 1 or bool(is_titled or _NAME_COLUMN.fullmatch(around.column_title))


def _is_routed(scene: Scene, reference: Reference, around: Surroundings) -> bool:
    """ "For X, use `name`", where the file sends the agent to others in those words, and most of them resolve."""
    if "-" not in reference.target or not (verb := _routing_verb(around)):
        return False
    nearby = scene.names_near(reference)
    others = {each.target: path for each, path in nearby if _routing_verb(scene.around(each)) == verb}
    return _sound_majority(others, reference) > 0


def _is_cited(scene: Scene, reference: Reference, around: Surroundings) -> bool:
    """ "As covered in `name`", where most of the names that are set off around it resolve."""
    if "-" not in reference.target or not reference.cues & Cue.MARKED or not _CITING.search(around.before):
        return False
    others = {each.target: path for each, path in scene.names_near(reference) if each.cues & Cue.MARKED}
    return _sound_majority(others, reference) > 1


def _sound_majority(names: dict[str, str | None], reference: Reference) -> int:
    """How many of the other names resolve; 0 unless that is most of them."""
    sound = [path is not None for name, path in names.items() if name != reference.target]
    return sum(sound) if 2 * sum(sound) > len(sound) else 0


def _routing_verb(around: Surroundings) -> str:
    verb = around.before.rstrip("`*/$ ")[-4:].lstrip(" (").lower()
    return verb if verb in ("use", "see") and _ROUTED.match(around.after) else ""


def _is_invoked(scene: Scene, reference: Reference, around: Surroundings) -> bool:
    """It is called a skill, or is set to work as the file's other names are, which resolve."""
    name, called = reference.target, _CALLED.match(around.after)
    if "-" not in name:
        return False
    if around.is_handed_work() or (called and called[1] == "skill"):
        return True
    if not reference.cues & Cue.INVOKED:
        return False
    if scene.kind in (Kind.SKILL, Kind.COMMAND) and _is_started(scene, around):
        return True
    others = _invoked_names(scene.workspace, scene.path)
    if called or around.is_used():
        return bool(others) or name in longer_names(scene.workspace)
    return any(other.startswith(name.partition("-")[0] + "-") for other in others)


def _is_started(scene: Scene, around: Surroundings) -> bool:
    """ "Run `/name`", or "use $name to" where Codex reads it. A route is called, and a variable is used for."""
    if around.before.endswith("$"):
        is_for_codex = ".agents/" in scene.path or ".codex/" in scene.path
        return is_for_codex and around.is_used() and around.after.lstrip("`").startswith(" to ")
    return not scene.home.published and around.before.lower().endswith("run `/")


@compared
def _invoked_names(workspace: Workspace, path: str) -> frozenset[str]:
    pairs = zip(unplaced_references(workspace, path), resolutions(workspace, path), strict=True)
    return frozenset(each.target for each, found in pairs if each.cues & Cue.INVOKED and found.path not in (None, path))
