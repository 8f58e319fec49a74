"""Unlabelled news for the teacher to label. It comes from the training weeks, and so overlaps no dev or test text."""

from collections import Counter
from pathlib import Path
from random import Random

from eventgraph.language.sentences import split_sentences
from eventgraph.language.tokens import tokenize
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.labelled_news import NewsText, news_texts

_WORDS = range(5, 56)
_ENOUGH_OF_A_WORD = 12
_SHARE_AT_RANDOM = 0.12
_ITEMS_AN_ARTICLE = 6


def sentences_to_teach(data: Path, lexicon: TriggerLexicon, count: int) -> list[list[str]]:
    """A sentence is taken if it has a trigger word that few of the others have, and now and then at random."""
    random, seen, chosen = Random(0), Counter[str](), list[list[str]]()
    for text in _shuffled(data):
        for tokens in split_sentences(text.text, tokenize(text.text)):
            words = [token.form for token in tokens]
            triggers = [" ".join(words[each.start : each.end]).lower() for each in lexicon.candidates(words)]
            is_new = any(seen[trigger] < _ENOUGH_OF_A_WORD for trigger in triggers)
            if len(words) in _WORDS and (is_new or random.random() < _SHARE_AT_RANDOM):
                seen.update(triggers)
                chosen.append(words)
        if len(chosen) >= count:
            break
    return chosen


def _shuffled(data: Path) -> list[NewsText]:
    """Short items far outnumber articles, and are all in the present tense, so only some of them are used."""
    random = Random(0)
    texts = [text for text in news_texts(data).values() if text.split == "train"]
    articles, items = [text for text in texts if text.is_article], [text for text in texts if not text.is_article]
    mixed = articles + random.sample(items, min(len(items), _ITEMS_AN_ARTICLE * len(articles)))
    random.shuffle(mixed)
    return mixed
