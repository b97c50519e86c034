"""The frontmatter keys that mean something in a file, for completion and hover."""

from playbook_ls.compiler.options import LAYERS
from playbook_ls.compiler.tokenizers import TOKENIZERS
from playbook_ls.hosts import HOSTS
from playbook_ls.hosts.host import Kind
from playbook_ls.hosts.keys import Key, Type
from playbook_ls.loading.readers import schemas
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

_LAYERS = (
    "Who the agent is; comes first",
    "What it must keep to; the default",
    "How to do a task; the default for a skill",
    "What has been learned; a large file becomes a pointer",
    "What to look up; a large file becomes a pointer",
    "How to check the work; comes last",
)

# Ours. A skill may put them under `metadata`.
OWN_KEYS = (
    Key("description", "What the file is for; shown where it is a pointer"),
    Key("requires", "Files or skills that are compiled in before this one", Type.TEXTS),
    Key("layer", "Where the file goes in a compiled context", values=dict(zip(LAYERS, _LAYERS, strict=True))),
    Key("agents", "Compile it only for these agents", Type.TEXTS),
    Key(
        "load",
        "Whether its text is compiled in",
        values={"inline": "Its text, whatever its size", "pointer": "Only its path, description and size"},
    ),
    Key("owner", "Who looks after the file", Type.TEXTS),
)

PLAYBOOK_KEYS = (
    Key("tokenizer", "What counts the tokens", values=dict(zip(TOKENIZERS, ("OpenAI's", "Claude's"), strict=True))),
    Key("budget", "The most tokens for each activity that sets no budget of its own", Type.NUMBER),
    Key("pointer-over", "The size, such as `10KB`, above which memory and reference files become pointers"),
    Key("layers", "The layers, in the order in which they are compiled", Type.LIST, OWN_KEYS[2].values),
)


def frontmatter_keys(workspace: Workspace, path: str) -> tuple[Key, ...]:
    """The keys of the hosts that read a file, then ours. Needs no index."""
    if paths.is_named_playbook(path):
        return PLAYBOOK_KEYS
    found = role(workspace, path)
    known = [schema for _, schema in schemas(workspace, path)]
    # A published skill or agent may go to any host, so its author is offered the keys of all.
    if found and found.kind in (Kind.SKILL, Kind.AGENT, Kind.COMMAND) and not found.placements and len(known) < 2:
        more = [host.frontmatter[found.kind] for host in HOSTS.values() if found.kind in host.frontmatter]
        known += more if not known or found.kind is Kind.SKILL else []
    keys: dict[str, Key] = {}
    for key in (*(key for schema in known for key in schema.keys), *OWN_KEYS):
        keys.setdefault(key.name, key)
    return tuple(keys.values())
