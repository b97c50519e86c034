"""The Agent Skills specification. It loads nothing, but a skill that keeps to it works in every host."""

from playbook_ls.hosts.host import Host, Kind
from playbook_ls.hosts.keys import Key, Names, Schema, Type, flag

LONGEST_NAME = 64

NAME = Key("name", "The skill's name: the same as its folder's", required=True)
DESCRIPTION = Key("description", "What the skill does and when to use it", required=True, longest=1024)

# Not in the specification, but several hosts agree on them.
ARGUMENT_HINT = Key("argument-hint", "Shown after the command's name, to say what to type")
MANUAL_ONLY = flag(
    "disable-model-invocation", "Whether only the user can start it", "Only the user can", "The model can too"
)
USER_INVOCABLE = flag("user-invocable", "Whether it is in the user's menu", "In the menu", "Only for the model")
CONTEXT = Key("context", "Where the skill runs", values={"fork": "In a sub-agent with a context of its own"})

SPEC = Host(
    name="spec",
    title="the Agent Skills specification",
    frontmatter={
        Kind.SKILL: Schema(
            (
                NAME,
                DESCRIPTION,
                Key("license", "The name of the licence, or its file", Type.ANY),
                Key("compatibility", "What the skill needs of its environment", Type.ANY, longest=500),
                Key("metadata", "Any further keys, such as `requires` and `layer`", Type.ANY),
                Key("allowed-tools", "Tools that the skill may use without asking", Type.TEXTS),
            ),
            names=Names(
                rf"(?=.{{1,{LONGEST_NAME}}}$)[^\W_A-Z]+(-[^\W_A-Z]+)*",
                f"be at most {LONGEST_NAME} lower-case letters and digits, with single hyphens between them",
            ),
        )
    },
)
