"""Signs of what a part of a web page is."""

import re

from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4")
SENTENCE_END = re.compile(r"""[.!?…]["'”’)]*$""")
_MIN_SENTENCE_WORDS = 6


def class_names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}".lower()


def is_sentence(text: str) -> bool:
    return len(text.split()) >= _MIN_SENTENCE_WORDS and bool(SENTENCE_END.search(text))
