"""The role scorer finds one filler a slot. Each role is a slot, but Time is two, so that an event can have two."""

from eventgraph.schema.roles import TIME

# For a time that is told by another happening: "after a chase", beside "on Monday".
RELATIVE_TIME = "Time, relative"

_SUBORDINATORS = frozenset("after ahead amid as before during following once prior upon when while whilst".split())


def slots_of(roles: list[str]) -> list[str]:
    return [*roles, RELATIVE_TIME] if TIME in roles else roles


def slot_for(role: str, filler_words: list[str]) -> str:
    """The slot that a labelled filler belongs in. "Two hours after the blast" is relative too."""
    opening = (word.lower() for word in filler_words[:3])
    return RELATIVE_TIME if role == TIME and not _SUBORDINATORS.isdisjoint(opening) else role


def role_of(slot: str) -> str:
    return TIME if slot == RELATIVE_TIME else slot
