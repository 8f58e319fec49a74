"""Two reports side by side: whether they can be of one happening at all."""

from math import inf

from eventgraph.linking.attribution import REPORTING
from eventgraph.linking.occurrences.profiles import Profile, cosine, stems
from eventgraph.linking.occurrences.readings import UNNAMED_ROLES, Reading, is_telling

_MAX_DAYS_APART = 30  # of publication, unless both reports state the same time
_LEAST_SHARED_MESSAGE = 0.5
_LIKE_FILLERS, _SAME_FILLERS = 0.2, 0.65
_SHARED_NAMES = 0.4
_MAX_DAYS_TO_A_COPY, _COPIED_SENTENCES = 3, 0.6
_LEAD_SENTENCES = 4
VAGUE_TYPES = frozenset(
    "Intentionally_act Event Causation Using Becoming Transition_to_state Attempt Giving Getting Activity_ongoing "
    "Activity_start Process_start Process_continue Process_end Assistance Request Memory Perception_experience "
    "Perception_active Motion Bringing Placing Cause_change Undergo_change Evidence Possession Coming_to_believe "
    "Cogitation Scrutiny Becoming_aware Exchange Work Being_employed Commerce_scenario Participation Existence".split()
)


def may_be_one_story(one: Profile, other: Profile) -> bool:
    """Earnings reports or match results are worded alike, so like words are not enough: the names must recur."""
    if not (one.proper_words and other.proper_words):
        return one.day is not None and other.day is not None
    sides = (one, other), (other, one)
    shares = [len(own.proper_words & theirs.vocabulary) / len(own.proper_words) for own, theirs in sides]
    return max(shares) >= _SHARED_NAMES and min(shares) > 0


def is_a_copy(one: Profile, other: Profile) -> bool:
    """The same story, saved again or carried by another paper."""
    if one.day is not None and other.day is not None and abs(one.day - other.day) > _MAX_DAYS_TO_A_COPY:
        return False
    ours, theirs = set(one.wordings), set(other.wordings)
    return len(ours & theirs) >= _COPIED_SENTENCES * min(len(ours), len(theirs))


def conflict(a: Reading, b: Reading) -> bool:
    """What no likeness of wording can make up for."""
    one, other = a.report, b.report
    if (one.status == "Negated") != (other.status == "Negated"):
        return True
    if one.status != other.status and _is_yet_to_come(a, b):
        return True
    if a.profile is b.profile and a.is_another:
        return True
    if one.days and other.days:
        if one.days[0] > other.days[1] or other.days[0] > one.days[1]:
            return True
    elif _is_too_late(a, b) or _is_too_late(b, a):
        return True
    if one.type in REPORTING and other.type in REPORTING and cosine(a.message, b.message) < _LEAST_SHARED_MESSAGE:
        return True
    if a.stem != b.stem and a.is_specific and b.is_specific and not _overlap(a, b):
        return True
    if any(a.newcomers[role].isdisjoint(b.newcomers[role]) for role in a.newcomers.keys() & b.newcomers.keys()):
        return True  # "two men" are not "three women", nor "a bus crash" "a car bomb"
    return any(_are_strangers(a, b, role) for role in a.names.keys() & b.names.keys() - UNNAMED_ROLES)


def is_supported(a: Reading, b: Reading) -> bool:
    """Whether anything but the trigger ties them.

    ECB+ labels only sentences about an article's main event, so a model fitted to it takes any repeated word for a
    repeated event. Further down an article, and for words that fit any happening, that is more often wrong than right.
    """
    in_the_lead = (a.report.sentence < _LEAD_SENTENCES) + (b.report.sentence < _LEAD_SENTENCES)
    if a.report.type in VAGUE_TYPES or b.report.type in VAGUE_TYPES:
        return in_the_lead > 0 and cosine(a.fillers, b.fillers) >= _SAME_FILLERS / in_the_lead
    if in_the_lead == 2 or (in_the_lead and a.profile is not b.profile and a.stem == b.stem):
        return True
    refers_back = a.stem == b.stem and (a.is_definite or b.is_definite)  # "the raid"
    if in_the_lead:
        return refers_back or cosine(a.fillers, b.fillers) >= _LIKE_FILLERS
    are_like_facts = a.stem == b.stem and a.report.status == b.report.status == "Asserted"
    return are_like_facts and cosine(a.fillers, b.fillers) >= (_LIKE_FILLERS if refers_back else _SAME_FILLERS)


def _overlap(a: Reading, b: Reading) -> bool:
    """Whether either has a filler with a telling word that the other's sentence has too."""
    shared = (a.fillers.keys() & (b.sentence | b.fillers.keys())) | (b.fillers.keys() & a.sentence)
    return is_telling(shared - {a.stem, b.stem})


def _is_yet_to_come(a: Reading, b: Reading) -> bool:
    """Whether `a`, the later report, looks forward to what `b` or its own article tells as done."""
    for ahead, done in ((a, b), (b, a))[: 1 + (a.profile is b.profile)]:
        is_ahead = ahead.report.status == "Future" or (ahead.report.status == "Possible" and ahead.is_another)
        is_later = ahead.profile is done.profile or (ahead.profile.day or 0) > (done.profile.day or inf)
        if is_ahead and is_later and done.report.status == "Asserted" and not done.is_definite:
            return True
    return False


def _is_too_late(a: Reading, b: Reading) -> bool:
    """Whether `a`, which may state its time, lies long after or before the article in which `b` is news."""
    if b.profile.day is None:
        return False
    if a.report.days and b.report.status == "Asserted" and a.report.days[0] > b.profile.day:
        return True
    return a.profile.day is not None and abs(a.profile.day - b.profile.day) > _MAX_DAYS_APART


def _are_strangers(a: Reading, b: Reading, role: str) -> bool:
    """Whether the two name different parties in a role. A place may lie in another, so neither must mention both."""
    ours, theirs = a.names[role], b.names[role]
    if any(_may_be_one(one, other) for one in ours for other in theirs):
        return False
    if role != "Place":
        return a.report.type == b.report.type
    pairs = ((ours, b), (theirs, a))
    return not any(set(stems(name)) <= reading.sentence for names, reading in pairs for name in names)


def _may_be_one(one: str, other: str) -> bool:
    """ "Berg" may be "Anna Berg", but "Karl Berg" is not."""
    first, second = set(stems(one)), set(stems(other))
    return first <= second or second <= first
