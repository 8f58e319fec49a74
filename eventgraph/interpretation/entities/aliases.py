"""The one name that a thing has across documents. It never depends on what else is in a store."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pycountry

from eventgraph.events import Entity

LEGAL_FORMS = re.compile(
    r"((,| &| and)? (inc|incorporated|corp|corporation|co|ltd|limited|plc|llc|llp|gmbh|ag"
    r"|s\.?a|n\.?v|s\.?p\.?a|ab)\.?)+$",
    re.IGNORECASE,
)
_LONGEST_ACRONYM = 5


def canonical(entity: Entity, other_names: Collection[str]) -> Entity:
    """Return an entity under its usual name. The document's `other_names` tell Georgia the country from the state."""
    name = LEGAL_FORMS.sub("", entity.name) if entity.kind == "organization" else entity.name
    known = None if entity.kind == "person" else _known().get(_key(name))
    cues = _table()["only_with"].get(name.title())
    if known and cues is not None and not any(cue in other_names for cue in cues):
        known, name = None, f"{name.title()} (region)" if cues else name
    if known:
        entity = replace(known, aliases=entity.aliases)
    else:
        is_shouted = name.isupper() and " " in name  # as in a headline; one word may be an acronym
        entity = replace(entity, name=name.title() if is_shouted else name)
    return replace(entity, aliases=tuple(alias for alias in entity.aliases if alias != entity.name))


def country_code(entity: Entity) -> str | None:
    """Return the two letters of ISO 3166-1, if the entity is a country under its canonical name."""
    known = _known().get(_key(entity.name))
    return known.country_code if known and (known.name, known.kind) == (entity.name, entity.kind) else None


def is_known(name: str) -> bool:
    return _key(name) in _known()


def _key(name: str) -> str:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if letter.isascii()).replace(".", "")
    return plain if plain.isupper() and len(plain) <= _LONGEST_ACRONYM else plain.lower()


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _known() -> dict[str, Entity]:
    listed: list[tuple[Entity, list[str]]] = []
    for country in pycountry.countries:
        official = [getattr(country, field, "") for field in ("common_name", "name", "official_name")]
        names = [*_table()["countries"].get(country.alpha_2, ()), *filter(None, official)]
        listed.append((Entity(names[0], "place", country.alpha_2), names))
    for heading, kind in (("places", "place"), ("organizations", "organization")):
        listed += [(Entity(name, kind), [name, *others]) for name, others in _table()[heading].items()]
    return {_key(spelling): entity for entity, names in listed for name in names for spelling in (name, name.upper())}
