"""A Markdown file as one article. Its front matter gives the title, date and metadata."""

import re
from collections.abc import Iterator

from eventgraph.documents.articles import article, article_text
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Item
from eventgraph.documents.html_text import html_text
from eventgraph.documents.records import record_document
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{1,50000}?\n)(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_KEY = re.compile(r"""^(\w[\w -]*):[ \t]*(["']?)(.*?)\2[ \t]*$""", re.MULTILINE)
_FIRST_KEY = re.compile(r"""(?:[ \t]*(?:#.*)?\n)*+["']?\w[\w -]*["']? ?[:=]""")
_MAX_DEPTH = 40


def read_markdown(source: Source, options: Options) -> Iterator[Item]:
    from markdown_it import MarkdownIt

    details, text = _split_front_matter(article_text(source))
    # At its default depth of 20, the library drops what lies deeper without a word.
    markdown = MarkdownIt(options_update={"maxNesting": _MAX_DEPTH}).enable(["table", "strikethrough"])
    for rule in ("link_open", "link_close", "image"):  # an address is no text, and can be long and used many times
        markdown.add_render_rule(rule, lambda *_: "")
    tokens = markdown.parse(text)
    if any(token.level >= _MAX_DEPTH - 1 for token in tokens):
        raise InputError("its lists or quotations are nested too deeply to be read to the end")
    html = markdown.renderer.render(tokens, markdown.options, {})
    given = record_document(details | {"text": ""}, None, None, Options(), lambda: options.date_order)
    yield article(html_text(html), source, options, given)


def _split_front_matter(text: str) -> tuple[dict[str, object], str]:
    front = _FRONT_MATTER.match(text)
    if not front or not _FIRST_KEY.match(front[2]):  # a rule across the page
        return {}, text
    details = _yaml(front[2]) if front[1] == "---" else _toml(front[2])
    return {key: value for key, value in details.items() if key.lower() != "text"}, text[front.end() :]


def _yaml(front: str) -> dict[str, object]:
    import yaml

    try:
        # An alias can stand for a list of aliases, and so on without end. Thousands of brackets are slow to read.
        events = yaml.parse(front, yaml.BaseLoader)
        if len(re.findall(r"[\[{]", front)) < 200 and not any(isinstance(each, yaml.AliasEvent) for each in events):
            return dict(yaml.load(front, yaml.BaseLoader))  # which leaves every value a string
    except yaml.YAMLError, ValueError:
        pass
    # People type "title: Storm: ten dead", which is not YAML.
    return {key: value for key, _, value in _KEY.findall(front)}


def _toml(front: str) -> dict[str, object]:
    import tomllib

    try:
        return tomllib.loads(front)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"its front matter is not valid TOML: {error}") from error
