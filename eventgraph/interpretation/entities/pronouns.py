"""What a third-person pronoun refers to: a log-linear choice among the mentions before it, or none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, log2

from eventgraph.interpretation.entities.words import FEMALE, MALE

FAMILIES = {
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("she", "her", "hers", "herself"), "she"),
    **dict.fromkeys(("it", "its", "itself"), "it"),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves"), "they"),
}
GENDERS = {"he": MALE, "she": FEMALE}
SENTENCES_BACK = 4
_MAX_CANDIDATES = 25


@dataclass(slots=True)
class Mention:
    sentence: int
    word: int
    form: str  # name, noun or pronoun
    lemma: str  # for a pronoun, its family
    kind: str  # person, organization, place and so on
    is_plural: bool
    relation: str
    governors: Sequence[int]  # the words above it, nearest first
    gender: str | None = None
    name: str | None = None  # of what it is known to refer to
    certainty: float = 1.0  # of that, so that a wrong guess is not handed down a chain of pronouns


type Choice = tuple[Mention | None, list[str]]  # an antecedent, or None for no antecedent, with its features


def choices(
    pronoun: Mention, cues: Sequence[str], earlier: Sequence[Mention], genders: Mapping[str, str], counts: Counter[str]
) -> list[Choice]:
    """Return a pronoun's possible antecedents, each with its features.

    `cues` describe the pronoun's own clause, and `counts` how often each name has been mentioned.
    """
    family = pronoun.lemma
    group = "person" if family in GENDERS else family
    found: list[Choice] = [(None, [f"none {group}", *(f"none {group} {cue}" for cue in cues)])]
    for mention in reversed(earlier):
        gender = (mention.name and genders.get(mention.name)) or mention.gender
        if len(found) > _MAX_CANDIDATES or not _could_be(family, mention, gender):
            continue
        away = pronoun.sentence - mention.sentence
        shape = "named" if mention.name and mention.form != "name" else mention.form
        features = [
            f"rank {min(len(found), 4) if len(found) < 8 else 8}",
            f"away {away}",
            f"{group} away {min(away, 2)}",
            f"{group} {shape}",
            f"{group} {mention.kind} {'plural' if mention.is_plural else 'singular'}",
            f"{group} {mention.kind} {'named' if mention.name else 'unnamed'}",
            f"{mention.relation} {'here' if not away else 'before'}",
            f"{pronoun.relation} to {mention.relation} {min(away, 1)}",
            f"depth {min(len(mention.governors), 4)} {min(away, 1)}",
        ]
        if family in GENDERS and gender is not None:
            features.append("same gender")
        if mention.name:
            features.append(f"{group} mentioned {min(int(log2(counts[mention.name] or 1)), 4)}")
        if not away and mention.governors:
            features += _within_a_sentence(pronoun, mention, "reflexive" in cues)
        found.append((mention, features))
    return found


def likeliest_name(options: Sequence[Choice], weights: Mapping[str, float]) -> tuple[str | None, float]:
    """Return the likeliest name and its probability. Several mentions of one name count together."""
    masses: dict[str | None, float] = {}
    total = 0.0
    for mention, features in options:
        mass = exp(sum(weights.get(feature, 0) for feature in features))
        total += mass
        if mention and mention.name:
            masses[mention.name] = masses.get(mention.name, 0) + mass * mention.certainty
    best = max(masses, key=masses.__getitem__, default=None)
    return best, masses.get(best, 0) / total


def _could_be(family: str, mention: Mention, gender: str | None) -> bool:
    if mention.form == "pronoun":
        return mention.lemma == family or {mention.lemma, family} == {"it", "they"}
    if family in GENDERS:
        return mention.kind == "person" and not mention.is_plural and gender in (None, GENDERS[family])
    if family == "it":
        return mention.kind != "person" and not (mention.is_plural and mention.form == "noun")
    return mention.is_plural or mention.kind == "organization" or (mention.kind == "person" and mention.form == "noun")


def _within_a_sentence(pronoun: Mention, mention: Mention, is_reflexive: bool) -> list[str]:
    if mention.word in pronoun.governors:
        return ["holds the pronoun"]
    if pronoun.governors and mention.governors[0] == pronoun.governors[0]:
        return [f"same clause {is_reflexive}"]  # in "Orlov shot him", he is not Orlov
    if mention.governors[0] in pronoun.governors:
        return [f"commands {mention.relation} {pronoun.relation}", f"commands {mention.relation}"]
    return []
