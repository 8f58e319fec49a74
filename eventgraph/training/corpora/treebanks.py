"""Universal Dependencies treebanks, with the factuality and mention labels that lie on top of them."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import conllu

from eventgraph.language.lemmas import lemma_rule
from eventgraph.language.tokens import plain_form
from eventgraph.training.corpora.examples import Example

_KEPT_FEATURES = ("Gender", "Mood", "Number", "Person", "Polarity", "Poss", "PronType", "Tense", "VerbForm", "Voice")
_MENTION_BRACKET = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")


def read_treebank(path: Path) -> Iterator[conllu.TokenList]:
    """Each sentence's syntactic words, without multiword ranges and empty nodes."""
    with path.open(encoding="utf-8") as lines:
        for sentence in conllu.parse_incr(lines):
            yield sentence.filter(id=lambda value: isinstance(value, int))


def ewt_examples(data: Path) -> list[Example]:
    sentences = list(read_treebank(data / "ud-ewt" / "train.conllu"))
    examples = [_example(sentence) for sentence in sentences]
    for number, ratings in rated_predicates(data, "train", sentences).items():
        examples[number].tags["happened"] = list(map(ratings.get, range(len(sentences[number]))))
    return examples


def gum_examples(data: Path) -> list[Example]:
    examples = []
    for sentence in read_treebank(data / "ud-gum" / "train.conllu"):
        examples.append(_example(sentence))
        examples[-1].tags["mention"] = _mention_kinds(sentence)
    return examples


def _example(sentence: conllu.TokenList) -> Example:
    words = [plain_form(word["form"]) for word in sentence]
    tags: dict[str, list[str | None]] = {key: [word[key] for word in sentence] for key in ("upos", "xpos", "deprel")}
    tags["features"] = [
        "|".join(f"{key}={value}" for key, value in (word["feats"] or {}).items() if key in _KEPT_FEATURES)
        for word in sentence
    ]
    tags["lemma"] = [lemma_rule(plain_form(word["form"]), plain_form(word["lemma"])) for word in sentence]
    return Example(words, tags, [word["head"] for word in sentence])


def rated_predicates(
    data: Path, split: str, sentences: Sequence[conllu.TokenList], least_raters: int = 1
) -> dict[int, dict[int, str]]:
    """By sentence and word, "true" or "false" for each predicate on which the confident raters agree."""
    answers = defaultdict(list)
    with next((data / "uds-ih2").glob("it-happened*.tsv")).open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            is_usable = row["Keep"] == "True" and row["Happened"] in ("true", "false") and row["Confidence"] in "234"
            if row["Split"] == split and is_usable:
                key = int(row["Sentence.ID"].split()[1]) - 1, int(row["Pred.Token"]) - 1, row["Pred.Lemma"].lower()
                answers[key].append(row["Happened"])
    rated: dict[int, dict[int, str]] = {}
    for (number, position, lemma), given in answers.items():
        # The ratings index an older release of the treebank, in which most of dev stands one sentence further on.
        for place in (number, number - 1) if split == "dev" else (number,):
            words = sentences[place] if place < len(sentences) else []
            if position < len(words) and words[position]["lemma"].lower() == lemma:
                if len(set(given)) == 1 and len(given) >= least_raters:
                    rated.setdefault(place, {})[position] = given[0]
                break
    return rated


def gum_mentions(sentence: conllu.TokenList) -> Iterator[tuple[str, str, int, int, int]]:
    """Each mention's cluster and kind (person, place, event...), and its head, first word and end."""
    opened = defaultdict(list)
    for index, word in enumerate(sentence):
        for entity, kind, closes_here, closed in _MENTION_BRACKET.findall((word["misc"] or {}).get("Entity") or ""):
            if entity:
                opened[entity].append((index, kind))
            if (closes_here or closed) and opened[entity or closed]:
                start, kind = opened[entity or closed].pop()
                head = next(i for i in range(start, index + 1) if not start < sentence[i]["head"] <= index + 1)
                yield entity or closed, kind, head, start, index + 1


def _mention_kinds(sentence: conllu.TokenList) -> list[str | None]:
    """The kind at the head of each mention, and "O" elsewhere."""
    kinds = {head: kind for _, kind, head, _, _ in gum_mentions(sentence)}
    return [kinds.get(word, "O") for word in range(len(sentence))]
