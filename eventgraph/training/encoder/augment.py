"""Ordinary sentences rewritten as headlines, which the corpora lack."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from eventgraph.language.lemmas import apply_lemma_rule, lemma_rule
from eventgraph.schema.inflection import with_s
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example, Span

_ARTICLES = frozenset({"a", "an", "the"})
_PASSIVE_AUXILIARIES = frozenset({"was", "were", "is", "are"})
_AUXILIARIES = _PASSIVE_AUXILIARIES | {"be", "been", "being", "has", "have", "had", "'s", "'d", "'ve", "get", "got"}
_SMALL_WORDS = _ARTICLES | {"and", "as", "at", "by", "for", "in", "of", "on", "or", "to", "with", "'s", "n't"}
_HEADLINE_WORDS = 16


def augmented(example: Example, lexicon: TriggerLexicon, random: Random) -> Example:
    """Mostly the example itself; now and then without its full stop, in another letter case, or as a headline."""
    draw = random.random()
    if draw < 0.08:
        cropped = _cropped(example) if example.is_exemplar else example
        if len(cropped.words) <= _HEADLINE_WORDS:
            return _recased(_as_headline(cropped, lexicon, random), random.choice(["upper", "title", "title", "", ""]))
    elif draw < 0.11:
        return _recased(example, random.choice(["upper", "title"]))
    elif draw < 0.17 and example.words[-1] == ".":
        return _without(example, {len(example.words) - 1})
    return example


def _recased(example: Example, style: str) -> Example:
    def recase(index: int, word: str) -> str:
        if style == "upper":
            return word.upper()
        return word[0].upper() + word[1:] if index == 0 or (style == "title" and word not in _SMALL_WORDS) else word

    return replace(example, words=[recase(index, word) for index, word in enumerate(example.words)])


def _cropped(example: Example) -> Example:
    """Only the stretch that holds the target and its fillers."""
    spans = [span for target in example.targets for span in (target.span, *(target.roles or {}).values()) if span]
    kept = range(min(start for start, _ in spans), max(end for _, end in spans))
    return _without(example, set(range(len(example.words))) - set(kept)) if len(kept) > 2 else example


def _as_headline(example: Example, lexicon: TriggerLexicon, random: Random) -> Example:
    """No articles, no full stop, a bare participle for a passive, and the present tense for the past."""
    words = list(example.words)
    tags = {name: list(column) for name, column in example.tags.items()}
    dropped = {index for index, word in enumerate(words) if word.lower() in _ARTICLES}
    if words[-1] == ".":
        dropped.add(len(words) - 1)
    for index, lemma in _past_verbs(example, lexicon).items():
        before = [word.lower() for word in words[max(index - 3, 0) : index]]
        if before and before[-1] in _PASSIVE_AUXILIARIES:
            dropped.add(index - 1)
        elif before and _AUXILIARIES.isdisjoint(before) and words[index + 1 : index + 2] != ["by"]:
            is_plural = before[-1].endswith("s") or before[-1] in ("police", "people", "they", "we", "i", "you")
            words[index] = lemma if is_plural or random.random() < 0.2 else with_s(lemma)
            if "xpos" in tags:
                tags["xpos"][index] = "VBP" if words[index] == lemma else "VBZ"
                tags["lemma"][index] = lemma_rule(words[index], lemma)
                tags["features"][index] = None
    return _without(replace(example, words=words, tags=tags), dropped)


def _past_verbs(example: Example, lexicon: TriggerLexicon) -> dict[int, str]:
    if "xpos" in example.tags:
        columns = zip(example.words, example.tags["upos"], example.tags["xpos"], example.tags["lemma"], strict=True)
        return {
            index: apply_lemma_rule(word, rule)
            for index, (word, upos, xpos, rule) in enumerate(columns)
            if upos == "VERB" and rule and (xpos == "VBD" or example.tags["deprel"][index - 1] == "aux:pass")
        }
    return {
        target.span[0]: sense.unit.removesuffix(".v")
        for target in example.targets
        if (word := example.words[target.span[0]].lower()).endswith("ed")
        for sense in lexicon.senses.get(word, ())
        if sense.frame == target.frame and sense.unit.endswith(".v") and sense.unit[:-2].isalpha()
    }


def _without(example: Example, dropped: set[int]) -> Example:
    kept = [index for index in range(len(example.words)) if index not in dropped]
    if not kept:
        return example
    position = {old: new for new, old in enumerate(kept)}

    def moved(span: Span | None) -> Span | None:
        inside = [position[index] for index in range(*span) if index in position] if span else []
        return (inside[0], inside[-1] + 1) if inside else None

    heads = None
    if example.heads:
        numbers: dict[int | None, int] = {old + 1: new + 1 for old, new in [(-1, -1), *position.items()]}
        heads = [numbers.get(example.heads[index]) for index in kept]
    tags = {name: [column[index] for index in kept] for name, column in example.tags.items()}
    for new, old in enumerate(kept if "name" in tags else []):
        if old - 1 in dropped and (tags["name"][new] or "").startswith("I-"):
            tags["name"][new] = None
    targets = [
        replace(target, span=span, roles=target.roles and {role: moved(at) for role, at in target.roles.items()})
        for target in example.targets
        if (span := moved(target.span))
    ]
    taught = [
        replace(target, span=span, slots={slot: _moved_shares(shares, moved) for slot, shares in target.slots.items()})
        for target in example.taught
        if (span := moved(target.span))
    ]
    return Example([example.words[index] for index in kept], tags, heads, targets, example.is_exemplar, taught)


def _moved_shares(
    shares: dict[Span | None, float], moved: Callable[[Span | None], Span | None]
) -> dict[Span | None, float]:
    """Two spans can become one, as when they differ only by an article."""
    summed: dict[Span | None, float] = {}
    for span, share in shares.items():
        summed[moved(span)] = summed.get(moved(span), 0.0) + share
    return summed
