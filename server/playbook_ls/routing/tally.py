"""Which fingerprints several texts hold, at a cost that follows the texts that changed."""

from collections import Counter
from typing import Generic, TypeVar

Key = TypeVar("Key")
_NONE = frozenset[int]()


class Tally(Generic[Key]):
    def __init__(self) -> None:
        self._held: dict[Key, frozenset[int]] = {}
        self._counts = Counter[int]()
        self._shared: dict[Key, frozenset[int]] = {}

    def shared(self, held: dict[Key, frozenset[int]]) -> dict[Key, frozenset[int]]:
        """Of each text's fingerprints, those that another has too. Texts with none are left out."""
        counts, sharing_changed = self._counts, False
        changed = [key for key, prints in held.items() if prints is not self._held.get(key)]
        for key in (*changed, *(self._held.keys() - held.keys())):
            old, new = self._held.get(key, _NONE), held.get(key, _NONE)
            for gone in old - new:
                if left := counts.pop(gone) - 1:
                    counts[gone], sharing_changed = left, True
            sharing_changed = sharing_changed or not counts.keys().isdisjoint(new - old)
            counts.update(new - old)
        self._held = held
        if sharing_changed:
            repeated = {each for each, count in counts.items() if count > 1}
            self._shared = {key: common for key, prints in held.items() if (common := prints & repeated)}
        return self._shared
