"""Markdown and Word files, each one article. A library makes HTML of it, whose paragraphs are the text."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup

from eventgraph.documents.articles import article, article_text
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Document
from eventgraph.documents.records import record_document
from eventgraph.documents.sources import Source

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:\w[\w -]*:.*\n|[ \t#-].*\n|\n){1,200}?)(?:---|\.\.\.)[ \t]*\n")
_KEY = re.compile(r"""^(\w[\w -]*):[ \t]*(["']?)(.*?)\2[ \t]*$""", re.MULTILINE)
_BLOCKS = "p h1 h2 h3 h4 h5 h6 li td th pre div blockquote dt dd".split()


def read_markdown(source: Source, options: Options) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    text = article_text(source)
    front = _FRONT_MATTER.match(text)
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text[front.end() if front else 0 :])
    details = {key: value for key, _, value in _KEY.findall(front[1] if front else "") if key.lower() != "text"}
    given = record_document(details | {"text": ""}, None, None, Options(), lambda: options.date_order)
    yield article(_paragraphs(html), source, options, given)


def read_word(source: Source, options: Options) -> Iterator[Document]:
    import mammoth

    content = source.office_package()
    html = mammoth.convert_to_html(content, convert_image=lambda _: [], include_embedded_style_map=False).value
    yield article(_paragraphs(html), source, options)


def _paragraphs(html: str) -> str:
    soup = BeautifulSoup(html, "lxml")
    for mark in soup.select("script, style, a[href^='#footnote-'], a[href^='#endnote-']"):
        mark.decompose()
    for line_break in soup.find_all("br"):
        line_break.append("\v")
    for block in soup.find_all(_BLOCKS):
        block.insert(0, "\n\n")
        block.append("\n\n")
    text = re.sub(r"\v\n?", "\n", soup.get_text())
    return "\n\n".join(filter(None, map(str.strip, text.split("\n\n"))))
