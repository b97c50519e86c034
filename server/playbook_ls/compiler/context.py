"""A compiled context."""

from typing import Any

from msgspec import Struct

from playbook_ls.compiler.tokenizers import count, count_parts
from playbook_ls.documents.reference import Reference
from playbook_ls.errors import CompileError
from playbook_ls.references.graph import Node


class Chain(Struct, frozen=True, gc=False, eq=False):
    """How a node was reached. Linked, so that a chain of any length costs one record a step."""

    step: str
    previous: "Chain | None" = None

    def steps(self, most: int = 100) -> list[str]:
        """From the first to this one; of a longer chain, the last `most`."""
        steps: list[str] = []
        link: Chain | None = self
        while link and len(steps) < most:
            steps.append(link.step)
            link = link.previous
        return ["…"] * bool(link) + steps[::-1]


class Part(Struct, frozen=True):
    source: str  # unique in a context
    layer: str
    text: str  # its exact slice of the context, heading line included
    node: Node
    chain: Chain | None = None
    pointer: bool = False
    prefix: bool = False  # in the opening that all activities share

    @property
    def via(self) -> list[str]:
        """What brought the part in, from the activity down."""
        return self.chain.steps() if self.chain else []


class Failure(Struct, frozen=True):
    message: str
    node: Node  # where the cause is
    reference: Reference | None = None  # unplaced


class Tools(Struct, frozen=True):
    """One `Tools:` file. The host sends the definitions, so they are no part of the text."""

    path: str
    text: str


class Context(Struct, frozen=True):
    activities: tuple[str, ...]
    tokenizer: str
    parts: tuple[Part, ...]
    tools: tuple[Tools, ...] = ()
    budget: int | None = None
    failures: tuple[Failure, ...] = ()  # with any, the parts are not the whole
    notes: tuple[str, ...] = ()  # what a host passes over or cuts

    def whole(self) -> "Context":
        """The context, unless something is missing from it."""
        if self.failures:
            raise CompileError("\n".join(dict.fromkeys(failure.message for failure in self.failures[:20])))
        return self

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def tokens(self) -> int:
        return count_parts([part.text for part in self.parts], self.tokenizer)

    @property
    def prefix_tokens(self) -> int:
        return count_parts([part.text for part in self.parts if part.prefix], self.tokenizer)

    @property
    def total_tokens(self) -> int:
        """What counts against the budget: the text and the tool definitions."""
        return self.tokens + sum(map(self.tokens_of, self.tools))

    def tokens_of(self, part: Part | Tools) -> int:
        return count(part.text, self.tokenizer)

    def to_json(self) -> dict[str, Any]:
        return {
            "activities": list(self.activities),
            "tokenizer": self.tokenizer,
            "tokens": self.tokens,
            "prefix_tokens": self.prefix_tokens,
            "text": self.text,
            "parts": [
                {
                    "source": part.source,
                    "layer": part.layer,
                    "tokens": self.tokens_of(part),
                    "pointer": part.pointer,
                    "via": part.via,
                }
                for part in self.parts
            ],
        }
