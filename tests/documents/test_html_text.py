import pytest

from eventgraph.documents.html_text import html_text
from eventgraph.errors import InputError


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            '<p>Police held <a href="/a">two\n men</a>.</p><p>Fish &amp; chips</p>',
            "Police held two men.\n\nFish & chips",
        ),
        ("One<br>\ntwo<br><br>three<div>four</div>five", "One\ntwo\n\nthree\n\nfour\n\nfive"),
        ("<del>three</del> <ins>two</ins> <span hidden><b>no</b></span> men<!-- c --> left", "two men left"),
        ('a<div style="DISPLAY: none">b</div> c<script>d()</script>', "a c"),
        ("<pre>a\nb\n\nc</pre>d\ne", "a\nb\n\nc\n\nd e"),
        ('<?xml version="1.0" encoding="latin-1"?><p>café</p>', "café"),
        ("<div>" * 1000 + "deep", "deep"),
        (" ", ""),
    ],
    ids=lambda value: value[:20],
)
def test_html_reads_as_a_browser_shows_it(html, text):
    assert html_text(html) == text


def test_text_past_the_parsers_depth_is_not_dropped_silently():
    with pytest.raises(InputError, match="nested too deeply"):
        html_text("<p>Start</p>" + "<div>" * 5000 + "end")
