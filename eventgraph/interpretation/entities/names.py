"""Names as they are written, and the full name that each stands for within a document."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import inf

from eventgraph.events import Entity
from eventgraph.interpretation.entities.aliases import LEGAL_FORMS, canonical, is_known
from eventgraph.interpretation.entities.words import TITLES
from eventgraph.language.sentence import Name, Sentence

KINDS = {"PERSON": "person", "ORG": "organization", "NORP": "group"}
KINDS |= dict.fromkeys(("GPE", "LOC", "FAC"), "place") | dict.fromkeys(
    ("PRODUCT", "EVENT", "WORK_OF_ART", "LAW"), "other"
)

_OUTSIDE_A_NAME = frozenset("the 's ' \" , - ( ) < >".split())
_BEFORE_A_NAME = {*"the in on at to from by with for against executive".split(), *TITLES}
_GENERATIONS = frozenset("Jr Jr. Sr Sr. II III IV".split())
# "Halden Foods" is called "Halden", but "Northern Rail" is not called "Northern".
_TOO_COMMON_TO_NAME = frozenset(
    "North South East West Northern Southern Eastern Western Central National International United General American "
    "British European Federal Royal First New World Global Air Bank State States Supreme High Public University".split()
)


def written_name(sentence: Sentence, name: Name) -> Entity | None:
    """Return a name without its article, title or possessive, and with plain quotes and single spaces."""
    if name.kind not in KINDS:
        return None
    tokens = list(sentence.tokens[name.start : name.end])
    leading = _OUTSIDE_A_NAME | TITLES.keys() if name.kind == "PERSON" else _OUTSIDE_A_NAME
    while len(tokens) > 1 and tokens[0].form.lower().rstrip(".") in leading:
        tokens.pop(0)
    while len(tokens) > 1 and tokens[-1].form.lower() in _OUTSIDE_A_NAME | {"of", "for", "and"}:
        tokens.pop()
    gaps = [" " if token.start > before.end else "" for before, token in pairwise(tokens)]
    text = "".join(gap + token.form for gap, token in zip(["", *gaps], tokens, strict=True))
    return Entity(text, KINDS[name.kind]) if any(map(str.isalpha, text)) else None


class DocumentNames:
    """The names of one document, as far as it has been read."""

    def __init__(self) -> None:
        self._kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._longer: defaultdict[str, dict[str, None]] = defaultdict(dict)  # the names that each may be short for
        self._defined: dict[str, str] = {}
        self._first_seen: dict[str, int] = {}  # after the headline, which shortens names before it has given them

    def add(self, written: Entity, is_in_headline: bool = False) -> None:
        if not is_in_headline:
            self._first_seen.setdefault(written.name, len(self._first_seen))
        if not self._kinds[written.name][written.kind]:
            for short in _short_forms(written):
                self._longer[short][written.name] = None
        self._kinds[written.name][written.kind] += 1

    def define(self, short: str, full: str) -> None:
        """Note a short form that the text gives itself, as in "the Northern Rail Authority (NRA)"."""
        self._defined.setdefault(short, full)

    def stands_for_a_name(self, letters: str) -> bool:
        return letters in self._defined

    def names_that_are(self, words: str) -> list[str]:
        """Return a known name that these words spell after any preposition or title, in case the tagger missed it."""
        parts = words.split()
        while len(parts) > 1 and parts[0].lower().rstrip(".") in _BEFORE_A_NAME:
            parts.pop(0)
        name = " ".join(parts)
        return [name] if name[:1].isupper() and self._kinds.get(name) and self.kind_of(name) != "group" else []

    def kind_of(self, name: str) -> str:
        """Return the kind that the tagger gave a name most often."""
        return self._kinds[name].most_common(1)[0][0]

    def full_name(self, name: str) -> str:
        """Return the one longer name that this can stand for, or else the name itself."""
        if name not in self._defined and name.isupper() and is_known(name):
            return name  # "US" is not the University of Sheffield
        name = self._defined.get(name, name)
        longer = [other for other in self._longer.get(name, ()) if self._could_be(name, other)]
        longest = {self._one_step_on(other) for other in longer}
        return longest.pop() if len(longest) == 1 else name

    def entity(self, name: str) -> Entity:
        """Return the entity that a name stands for, under the name that it has in every document."""
        full = self.full_name(name)
        return canonical(Entity(full, self.kind_of(full), aliases=tuple(dict.fromkeys((full, name)))), self._kinds)

    def _one_step_on(self, name: str) -> str:
        """Return a name's one longer form, if any, so that "George Bush" and "George W. Bush" count as one."""
        longer = [other for other in self._longer.get(name, ()) if self._could_be(name, other)]
        return longer[0] if len(longer) == 1 else name

    def _could_be(self, short: str, full: str) -> bool:
        """Whether one name can be short for another. A surname may be tagged as a firm, but not as a place."""
        kinds = self.kind_of(short), self.kind_of(full)
        if short.upper() == full.upper():
            return True
        if full.upper().startswith(f"{short.upper()} ") and not LEGAL_FORMS.fullmatch(full[len(short) :]):
            # "Google" before "Google News" is another thing, as "Ann" may be before "Ann Berg".
            is_later = self._first_seen.get(short, inf) > self._first_seen.get(full, -1)
            return is_later and (kinds[0] == kinds[1] or (kinds == ("person", "organization") and " " not in short))
        return kinds[0] == kinds[1] or {"place", "group"}.isdisjoint(kinds)


def initials(name: str) -> str:
    return "".join(word[0] for word in name.replace("-", " ").split() if word[0].isupper())


def _short_forms(entity: Entity) -> set[str]:
    words = entity.name.split()
    forms = {entity.name}
    if entity.kind == "person" and len(words) > 1 and {"and", "&", "the", ","}.isdisjoint(words):
        words = words[:-1] if words[-1] in _GENERATIONS else words
        forms |= {" ".join(words[first:]) for first in range(len(words))}
        forms |= {words[0], f"{words[0]} {words[-1]}"}
    elif entity.kind != "person":
        if entity.kind == "organization":
            stem = LEGAL_FORMS.sub("", entity.name).split() or words
            forms |= {" ".join(stem[:count]) for count in (1, 2, len(stem))} - _TOO_COMMON_TO_NAME
            if "of" in stem:
                forms.discard(stem[0])
        for letters in {initials(entity.name), initials(LEGAL_FORMS.sub("", entity.name))}:
            if len(letters) > 1:
                forms |= {letters, ".".join(letters) + "."}
    return (forms | {form.upper() for form in forms}) - {entity.name}
