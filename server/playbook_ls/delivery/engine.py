"""The calls that an agent can make: each compiles a request, passes it through the guard and logs it."""

import sys
import time
from collections.abc import Sequence
from typing import Literal

import msgspec

from playbook_ls.delivery.caps import cap_for
from playbook_ls.delivery.guard import Guard, Reply
from playbook_ls.delivery.library import Library
from playbook_ls.delivery.notes import shorten
from playbook_ls.delivery.receipts import NEW, Request
from playbook_ls.errors import PlaybookError
from playbook_ls.usage.log import Call, Log

_LONGEST_LINE = 300  # Bytes of anything that a caller words itself.


class Caller(msgspec.Struct, frozen=True):
    context: str
    host: str = ""
    task: str | None = None

    @property
    def receipt(self) -> str:
        """Models also pass the receipt's whole line, or put it in quotes."""
        return self.context.lower().strip().removeprefix("context:").strip(" `\"'")


class Engine:
    def __init__(self, library: Library, log: Log | None = None, cap: int | None = None) -> None:
        self._library = library
        self._guard = Guard(library.recompile)
        self._log = log
        self.cap = cap

    def activities(self) -> dict[str, str]:
        return self._library.activities()

    def patrol(self) -> None:
        """Call this now and then while idle: it finds new skills in the unlikely places of a large tree."""
        self._library.patrol()

    def instructions(self, activities: Sequence[str], caller: Caller) -> Reply:
        """The compiled activities, or without any, the list to choose from."""
        request = Request("activities" if activities else "activity-list", tuple(dict.fromkeys(activities)))
        return self._answer(request, caller, self._cap_for(caller))

    def prompt(self, activity: str, caller: Caller) -> Reply:
        """An activity that a person chose. It becomes their message, which hosts do not cut."""
        return self._answer(Request("activities", (activity,)), caller, sys.maxsize)

    def list_skills(self, query: str | None, caller: Caller) -> Reply:
        words = _one_line(query or "")
        return self._answer(Request("skill-list", (words,) if words else ()), caller, self._cap_for(caller))

    def load_skill(self, name: str, caller: Caller) -> Reply:
        return self._answer(Request("skill", (name,)), caller, self._cap_for(caller))

    def refuse(self, message: str, caller: Caller) -> Reply:
        return self._guard.refuse(message, caller.receipt, self._cap_for(caller))

    def _cap_for(self, caller: Caller) -> int:
        return self.cap or cap_for(caller.host)

    def _answer(self, request: Request, caller: Caller, cap: int) -> Reply:
        try:
            request, pieces, title = self._library.compile(request)
            reply = self._guard.deliver(request, pieces, caller.receipt, cap, title)
        except PlaybookError as error:
            reply = self.refuse(str(error), caller)
        if self._log:
            self._log.record(self._logged(request, caller, reply), reply.sent, reply.saved)
        return reply

    def _logged(self, request: Request, caller: Caller, reply: Reply) -> Call:
        context: Literal["new", "known", "unknown"] = "known" if reply.known else "unknown"
        return Call(
            time=round(time.time(), 3),
            kind=request.kind,
            names=tuple(_one_line(name) for name in request.names[:50]),
            context="new" if caller.receipt == NEW else context,
            outcome=reply.outcome,
            host=_one_line(caller.host),
            agent=self._library.agent,
            task=_one_line(caller.task or "") or None,
        )


def _one_line(text: str) -> str:
    return shorten(" ".join(text.split()), _LONGEST_LINE)
