"""Model-labelled names: spaCy's OntoNotes tags, checked against a BERT tagger for people, organisations and places."""

from collections.abc import Iterator, Sequence

import spacy
import torch
from spacy.tokens import Doc
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic
from transformers import AutoModelForTokenClassification, AutoTokenizer

CHECKER = "dslim/bert-base-NER"
_AS_CONLL = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}
_AS_ONTONOTES = {"PER": "PERSON", "ORG": "ORG", "LOC": "GPE"}
_SURE = 0.97
_BATCH = 16

type _Name = tuple[int, int, str]


def label_names(sentences: Sequence[list[str]], spacy_model: str) -> list[list[str | None]]:
    """BIO tags for each sentence, with None where the two taggers leave doubt."""
    pipeline = spacy.load(spacy_model, enable=["ner"])
    documents = pipeline.pipe((Doc(pipeline.vocab, words=words) for words in sentences), batch_size=256)
    proposed = [list(_spacy_names(document)) for document in documents]
    checked = _checker_tags(sentences)
    return [_reconciled(names, checked[index]) for index, names in enumerate(proposed)]


def _spacy_names(document: Doc) -> Iterator[_Name]:
    for name in document.ents:
        start, end = name.start, name.end
        if name.label_ in _AS_CONLL:  # OntoNotes takes in the article and the possessive; a name is without them
            start += document[start].lower_ == "the"
            end -= document[end - 1].text in ("'s", "'")
        if start < end:
            yield start, end, name.label_


def _checker_tags(sentences: Sequence[list[str]]) -> dict[int, list[tuple[str, float]]]:
    tokenizer = AutoTokenizer.from_pretrained(CHECKER)
    model = AutoModelForTokenClassification.from_pretrained(CHECKER).eval()
    model = quantize_dynamic(model, {torch.nn.Linear: per_channel_dynamic_qconfig})  # type: ignore[no-untyped-call]
    # The checker is cased and finds nothing in a sentence without capitals.
    tags = {index: [("O", 1.0)] * len(words) for index, words in enumerate(sentences)}
    order = sorted((i for i in tags if not " ".join(sentences[i]).islower()), key=lambda i: len(" ".join(sentences[i])))
    for start in range(0, len(order), _BATCH):
        indices = order[start : start + _BATCH]
        batch = tokenizer(
            [sentences[i] for i in indices],
            is_split_into_words=True,
            padding=True,
            truncation=True,
            return_tensors="pt",
        )
        with torch.inference_mode():
            confidences, labels = (part.tolist() for part in model(**batch).logits.float().softmax(-1).max(-1))
        for row, index in enumerate(indices):
            for piece, word in reversed(list(enumerate(batch.word_ids(row)))):  # so that a word's first piece wins
                if word is not None:
                    tags[index][word] = model.config.id2label[labels[row][piece]], confidences[row][piece]
    return tags


def _checker_names(tags: list[tuple[str, float]]) -> list[_Name]:
    names: list[_Name] = []
    for index, (tag, _) in enumerate(tags):
        if tag.startswith("I-") and names and names[-1][1:] == (index, tag[2:]):
            names[-1] = names[-1][0], index + 1, tag[2:]
        elif tag != "O":
            names.append((index, index + 1, tag[2:]))
    return [name for name in names if name[2] in _AS_ONTONOTES]


def _reconciled(proposed: list[_Name], checker_tags: list[tuple[str, float]]) -> list[str | None]:
    tags: list[str | None] = ["O"] * len(checker_tags)
    checked = _checker_names(checker_tags)

    def write(start: int, end: int, kind: str | None) -> None:
        tags[start:end] = [kind and f"{'I' if index > start else 'B'}-{kind}" for index in range(start, end)]

    for start, end, kind in proposed:
        is_confirmed = kind not in _AS_CONLL or (start, end, _AS_CONLL[kind]) in checked
        write(start, end, kind if is_confirmed else None)
    for start, end, kind in checked:
        if not any((start, end, kind) == (first, last, _AS_CONLL.get(label)) for first, last, label in proposed):
            for first, last, _ in proposed:
                if first < end and start < last:
                    write(first, last, None)
    for start, end, kind in checked:
        if tags[start] in (None, "O"):
            is_sure = all(confidence > _SURE for _, confidence in checker_tags[start:end])
            write(start, end, _AS_ONTONOTES[kind] if is_sure else None)
    return tags
