"""The rules that keep two events apart, however alike their words are.

Each rule takes the later mention and then the earlier one, and returns True if they cannot be of one happening.
"""

from collections.abc import Callable

from eventgraph.derived.occurrences.mentions import Mention
from eventgraph.events import Status
from eventgraph.interpretation.wording import cosine, stems
from eventgraph.schema.roles import CIRCUMSTANCES, MESSAGE_ROLES, PLACE

_MAX_DAYS_APART = 30  # of publication
_LEAST_SHARED_MESSAGE = 0.5


def only_one_is_denied(later: Mention, earlier: Mention) -> bool:
    return (later.event.status is Status.NEGATED) != (earlier.event.status is Status.NEGATED)


def one_is_still_to_come(later: Mention, earlier: Mention) -> bool:
    """One looks forward to an event, and the same article or an older one tells the other as done."""
    if later.profile is earlier.profile:
        return (_is_ahead(later) and _is_done(earlier)) or (_is_ahead(earlier) and _is_done(later))
    day, earlier_day = later.profile.day, earlier.profile.day
    is_newer = day is not None and earlier_day is not None and day > earlier_day
    return is_newer and _is_ahead(later) and _is_done(earlier)


def called_another(later: Mention, earlier: Mention) -> bool:
    """The article itself tells them apart, as with "another attack"."""
    return later.profile is earlier.profile and later.is_another


def times_differ(later: Mention, earlier: Mention) -> bool:
    """Their days do not overlap. Where either states none, the days of publication decide."""
    one, other = later.event.time, earlier.event.time
    if one and other:
        return one.begin > other.end or other.begin > one.end
    if _begins_after_report(later, earlier) or _begins_after_report(earlier, later):
        return True
    day, earlier_day = later.profile.day, earlier.profile.day
    return day is not None and earlier_day is not None and abs(day - earlier_day) > _MAX_DAYS_APART


def messages_differ(later: Mention, earlier: Mention) -> bool:
    """Two statements say different things."""
    are_statements = later.type in MESSAGE_ROLES and earlier.type in MESSAGE_ROLES
    return are_statements and cosine(later.message, earlier.message) < _LEAST_SHARED_MESSAGE


def nothing_is_shared(later: Mention, earlier: Mention) -> bool:
    """The triggers differ, and no rare word of either's fillers is in the other's sentence or fillers."""
    if later.stem == earlier.stem or not (later.is_specific and earlier.is_specific):
        return False
    ours, theirs = later.filler_vector.keys(), earlier.filler_vector.keys()
    shared = (ours & theirs) | (ours & earlier.sentence_words) | (theirs & later.sentence_words)
    return not later.profile.linking.rarity.has_rare_word(shared - {later.stem, earlier.stem})


def descriptions_differ(later: Mention, earlier: Mention) -> bool:
    """One role has unnamed fillers with no word in common, such as "two men" and "three women"."""
    roles = later.indefinites.keys() & earlier.indefinites.keys()
    return any(later.indefinites[role].isdisjoint(earlier.indefinites[role]) for role in roles)


def participants_differ(later: Mention, earlier: Mention) -> bool:
    """Events of one type name different participants in the same role."""
    roles = (later.names.keys() & earlier.names.keys()) - CIRCUMSTANCES - {PLACE}
    return later.type == earlier.type and any(_all_differ(later.names[role], earlier.names[role]) for role in roles)


def places_differ(later: Mention, earlier: Mention) -> bool:
    """They name different places. One place may lie in another, so neither sentence must mention both."""
    ours, theirs = later.names.get(PLACE), earlier.names.get(PLACE)
    if not (ours and theirs and _all_differ(ours, theirs)):
        return False
    return not (_mentions_any(earlier, ours) or _mentions_any(later, theirs))


CONFLICTS: list[Callable[[Mention, Mention], bool]] = [
    only_one_is_denied,
    one_is_still_to_come,
    called_another,
    times_differ,
    messages_differ,
    nothing_is_shared,
    descriptions_differ,
    participants_differ,
    places_differ,
]


def in_conflict(later: Mention, earlier: Mention) -> bool:
    return any(rule(later, earlier) for rule in CONFLICTS)


def _is_ahead(mention: Mention) -> bool:
    status = mention.event.status
    return status is Status.FUTURE or (status is Status.POSSIBLE and mention.is_another)


def _is_done(mention: Mention) -> bool:
    return mention.event.status is Status.ASSERTED and not mention.is_definite


def _begins_after_report(mention: Mention, reported: Mention) -> bool:
    """Whether the first states a time after the day on which the second was published as a fact."""
    time, published = mention.event.time, reported.profile.day
    if time is None or published is None:
        return False
    return reported.event.status is Status.ASSERTED and time.begin.toordinal() > published


def _all_differ(ours: list[str], theirs: list[str]) -> bool:
    return not any(_may_be_one(one, other) for one in ours for other in theirs)


def _may_be_one(one: str, other: str) -> bool:
    """Whether one name's words are all in the other: "Berg" may be "Anna Berg", but "Karl Berg" is not."""
    first, second = set(stems(one)), set(stems(other))
    return first <= second or second <= first


def _mentions_any(mention: Mention, names: list[str]) -> bool:
    return any(set(stems(name)) <= mention.sentence_words for name in names)
