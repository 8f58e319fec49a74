"""The evidence that two articles, or two events, need before the model may join them."""

from eventgraph.derived.occurrences.mentions import Mention
from eventgraph.derived.occurrences.profiles import Profile
from eventgraph.events import Status
from eventgraph.interpretation.wording import cosine
from eventgraph.schema.roles import VAGUE_TYPES

_LIKE_FILLERS, _SAME_FILLERS = 0.2, 0.65
_SHARED_NAMES = 0.4
_MAX_DAYS_TO_A_COPY, _COPIED_SENTENCES = 3, 0.6
_LEAD_SENTENCES = 4


def may_be_one_story(one: Profile, other: Profile) -> bool:
    """Whether the articles share enough names. Like words are not enough: all earnings reports are worded alike."""
    if not (one.proper_words and other.proper_words):
        return one.day is not None and other.day is not None
    shares = _share_of_names(one, other), _share_of_names(other, one)
    return max(shares) >= _SHARED_NAMES and min(shares) > 0


def is_a_copy(one: Profile, other: Profile) -> bool:
    """Whether they are the same article, saved again or carried by another paper."""
    if one.day is not None and other.day is not None and abs(one.day - other.day) > _MAX_DAYS_TO_A_COPY:
        return False
    ours, theirs = set(one.wordings), set(other.wordings)
    return len(ours & theirs) >= _COPIED_SENTENCES * min(len(ours), len(theirs))


def is_supported(one: Mention, other: Mention) -> bool:
    """Whether anything but the trigger ties two events.

    ECB+ labels only sentences about an article's main event, so a model fitted to it takes any repeated word for a
    repeated event. Further down an article, and for words that fit any happening, that is more often wrong than right.
    """
    in_the_lead = sum(each.sentence_number < _LEAD_SENTENCES for each in (one, other))
    if one.type in VAGUE_TYPES or other.type in VAGUE_TYPES:
        return in_the_lead > 0 and _fillers_reach(one, other, _SAME_FILLERS / in_the_lead)
    if in_the_lead == 2:
        return True
    same_stem = one.stem == other.stem
    refers_back = same_stem and (one.is_definite or other.is_definite)  # "the raid"
    if in_the_lead == 1:
        is_retold = same_stem and one.profile is not other.profile
        return is_retold or refers_back or _fillers_reach(one, other, _LIKE_FILLERS)
    are_facts = one.event.status is Status.ASSERTED and other.event.status is Status.ASSERTED
    return same_stem and are_facts and _fillers_reach(one, other, _LIKE_FILLERS if refers_back else _SAME_FILLERS)


def _share_of_names(own: Profile, other: Profile) -> float:
    return len(own.proper_words & other.vocabulary) / len(own.proper_words)


def _fillers_reach(one: Mention, other: Mention, likeness: float) -> bool:
    return cosine(one.filler_vector, other.filler_vector) >= likeness
