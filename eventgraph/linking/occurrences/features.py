"""What makes it likely that two reports are of one happening. Each is signed so that its weight is positive."""

from math import fsum, log1p

from eventgraph.linking.attribution import REPORTING
from eventgraph.linking.occurrences.profiles import Profile, cosine
from eventgraph.linking.occurrences.readings import Reading


def document_features(one: Profile, other: Profile) -> dict[str, float]:
    sides = (one, other), (other, one)
    shared = [fsum([weight**2 for stem, weight in a.names.items() if stem in b.words]) for a, b in sides]
    found = {
        "documents' leads": cosine(one.lead, other.lead),
        "documents' names": cosine(one.names, other.names),
        "names found in the other, least": min(shared),
        "names found in the other, most": max(shared),
    }
    return (dict.fromkeys(found, 0.0) if one is other else found) | {"same document": one is other}


def features(a: Reading, b: Reading) -> dict[str, float]:
    one, other = a.report, b.report
    roles = [cosine(a.roles[role], b.roles[role]) for role in a.roles.keys() & b.roles.keys()]
    amounts = [a.quantities[role] == b.quantities[role] for role in a.quantities.keys() & b.quantities.keys()]
    return {
        "same lemma": one.lemma == other.lemma,
        "same trigger": one.trigger == other.trigger,
        "same stem": a.stem == b.stem,
        "same type": one.type == other.type != "",
        "same status": one.status == other.status,
        "fillers": cosine(a.fillers, b.fillers),
        "likest role": max(roles, default=0),
        "both have fillers": bool(a.roles and b.roles),
        "same quantity": any(amounts),
        "same number": not a.numbers.isdisjoint(b.numbers),
        "early": 1 / (1 + min(one.sentence, other.sentence)),
        "repeated in both": log1p(min(a.repeats, b.repeats)),
        "less: repeated in one": -log1p(max(a.repeats, b.repeats)),
        "less: reporting": -(one.type in REPORTING or other.type in REPORTING),
        "less: same sentence": -(a.profile is b.profile and one.sentence == other.sentence),
        "less: unlike roles": -roles.count(0),
        "less: other quantity": -(not all(amounts)),
        "less: other numbers": -(bool(a.numbers and b.numbers) and a.numbers.isdisjoint(b.numbers)),
    }
