"""The numbering of everything that the network reads and predicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from eventgraph.training.corpora.examples import Example

_MIN_TAG_COUNT = 3


@dataclass(frozen=True)
class Labels:
    vocabulary: list[str]
    tags: dict[str, list[str]]
    roles: dict[str, list[str]]  # the slots of each frame

    @cached_property
    def tag_ids(self) -> dict[str, dict[str | None, int]]:
        return {name: {tag: index for index, tag in enumerate(tags)} for name, tags in self.tags.items()}

    @cached_property
    def frame_ids(self) -> dict[str | None, int]:
        return {frame: index for index, frame in enumerate([*self.roles, None])}

    @cached_property
    def role_ids(self) -> dict[tuple[str, str], int]:
        pairs = ((frame, role) for frame, roles in self.roles.items() for role in roles)
        return {pair: index for index, pair in enumerate(pairs)}

    @cached_property
    def role_names(self) -> list[str]:
        return sorted({role for _, role in self.role_ids})

    def name_part(self, role: str) -> int:
        """The row of the role scorer's table that all roles of this name share."""
        return 1 + self.role_count + self.role_names.index(role)

    @property
    def role_count(self) -> int:
        return len(self.role_ids)


def tag_sets(examples: Iterable[Example]) -> dict[str, list[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for name, column in example.tags.items():
            counts[name].update(tag for tag in column if tag is not None)
    return {name: sorted(tag for tag, n in counts[name].items() if n >= _MIN_TAG_COUNT) for name in sorted(counts)}
