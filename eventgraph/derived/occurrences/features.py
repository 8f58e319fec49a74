"""The features of the model that joins events. Each is signed so that its weight is positive."""

from math import fsum, log1p

from eventgraph.derived.occurrences.mentions import Mention
from eventgraph.derived.occurrences.profiles import Profile
from eventgraph.interpretation.wording import cosine
from eventgraph.schema.roles import MESSAGE_ROLES


def document_features(one: Profile, other: Profile) -> dict[str, float]:
    """Return the features of two articles. Within one article, all but "same document" are 0."""
    shared = _names_found(one, other), _names_found(other, one)
    found = {
        "documents' leads": cosine(one.lead, other.lead),
        "documents' names": cosine(one.names, other.names),
        "names found in the other, least": min(shared),
        "names found in the other, most": max(shared),
    }
    if one is other:
        found = dict.fromkeys(found, 0.0)
    return found | {"same document": one is other}


def pair_features(a: Mention, b: Mention) -> dict[str, float]:
    """Return the features of two events."""
    shared_roles = a.role_vectors.keys() & b.role_vectors.keys()
    role_cosines = [cosine(a.role_vectors[role], b.role_vectors[role]) for role in shared_roles]
    amounts_agree = [a.quantities[role] == b.quantities[role] for role in a.quantities.keys() & b.quantities.keys()]
    return {
        "same lemma": a.event.lemma == b.event.lemma,
        "same trigger": a.event.trigger.text.lower() == b.event.trigger.text.lower(),
        "same stem": a.stem == b.stem,
        "same type": a.type == b.type != "",
        "same status": a.event.status is b.event.status,
        "fillers": cosine(a.filler_vector, b.filler_vector),
        "likest role": max(role_cosines, default=0),
        "both have fillers": bool(a.role_vectors and b.role_vectors),
        "same quantity": any(amounts_agree),
        "same number": not a.numbers.isdisjoint(b.numbers),
        "early": 1 / (1 + min(a.sentence_number, b.sentence_number)),
        "repeated in both": log1p(min(a.repeats, b.repeats)),
        "less: repeated in one": -log1p(max(a.repeats, b.repeats)),
        "less: reporting": _against(a.type in MESSAGE_ROLES or b.type in MESSAGE_ROLES),
        "less: same sentence": _against(a.profile is b.profile and a.sentence_number == b.sentence_number),
        "less: unlike roles": -role_cosines.count(0),
        "less: other quantity": _against(not all(amounts_agree)),
        "less: other numbers": _against(bool(a.numbers and b.numbers) and a.numbers.isdisjoint(b.numbers)),
    }


def _names_found(own: Profile, other: Profile) -> float:
    """Return the share, by weight, of one article's names that the other's text has."""
    return fsum([weight**2 for stem, weight in own.names.items() if stem in other.words])


def _against(holds: bool) -> float:
    return -1 if holds else 0
