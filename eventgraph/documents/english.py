"""Whether a document can be read at all: it is within the limit, and is in English."""

import re
from functools import cache
from typing import Any

from eventgraph.documents.document import Document
from eventgraph.documents.limits import check_characters
from eventgraph.errors import InputError

_SAMPLE = 4000
_WORD = re.compile(r"[^\W\d_]+")
# Common in English and in hardly any other language. With enough of them, the slow identifier is not loaded.
_ENGLISH = frozenset(
    "the and that with from were said has have been this their which who they will would his she its after about not "
    "for of to by it at on".split()
)
_SHARE_IF_PLAINLY_ENGLISH = 0.12
_MIN_LETTERS = 25
_SURE, _RULED_OUT = 0.7, 1e-4
_NOT_FOREIGN = ("en", "pcm", "zxx")  # Nigerian Pidgin is the identifier's guess for clipped English; zxx, no language


def checked(document: Document) -> Document:
    check_characters(len(document.text))
    middle = max(len(document.text) - _SAMPLE, 0) // 2
    sample = document.text[middle : middle + _SAMPLE]
    if language := _foreign_language(sample):
        raise InputError(f"it is not in English, but seems to be in {language}")
    return document


def _foreign_language(text: str) -> str | None:
    words = _WORD.findall(text.lower())
    letters = "".join(words)
    if (
        len(letters.encode()) < _MIN_LETTERS
        or sum(map(_ENGLISH.__contains__, words)) >= len(words) * _SHARE_IF_PLAINLY_ENGLISH
    ):
        return None
    ranked = _identifier().rank(" ".join(words))
    is_sure = sum(share for _, share in ranked[:3]) > _SURE and ranked[0][0] not in _NOT_FOREIGN
    if not is_sure or dict(ranked)["en"] > _RULED_OUT:
        return None
    import pycountry

    code = ranked[0][0]
    return str(getattr(pycountry.languages.get(**{f"alpha_{len(code)}": code}), "name", code))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
