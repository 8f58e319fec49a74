import json
from pathlib import Path

import pytest
from helpers import read_sources

TITLE = "Town marks September 11, 2001 attacks"
PARAGRAPHS = [
    "Police arrested two clerks at the harbour office on Monday after a long inquiry into missing customs fees.",
    "The ministry said that the men had taken payments from shipping agents for more than three years.",
    "A lawyer for the men said that they denied the charges and would ask a judge to release them on bail.",
]
BODY = "".join(f"<p>{each}</p>" for each in PARAGRAPHS)
LEAD = "Three guards died when rebels attacked the harbour on Sunday, the army said."


def read(head="", above="", below="", body=BODY, after="", wrapper="article"):
    article = f"<{wrapper}><h1>{TITLE}</h1>{below}{body}</{wrapper}>"
    html = f"<html><head><title>{TITLE} | Varel Post</title>{head}</head><body>{above}{article}{after}</body></html>"
    Path("a.html").write_text(html, encoding="utf-8")
    (document,), _ = read_sources("a.html")
    return document


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def linked(**data):
    return f'<script type="application/ld+json">{json.dumps(data | {"@type": "NewsArticle"})}</script>'


OWN_DATES = {
    "meta": {"head": meta("article:published_time", "2024-03-05")},
    "json-ld": {"head": linked(dateModified="2025-06-01", datePublished="2024-03-05")},
    "microdata": {"below": '<span itemprop="datePublished" content="2024-03-05">Tuesday</span>'},
    "time": {"below": '<div>Anna Berg <time datetime="2024-03-05">2 days ago</time></div>'},
    "line": {"below": "<p>March 5, 2024</p>"},
    "byline": {"below": "<div>By Anna Berg, March 5, 2024</div>"},
    "blog line": {"below": "<div>Posted by admin on March 5, 2024 in local news and views</div>"},
    "spans": {"below": '<div><span>Anna Berg</span><span class="date">5 March 2024</span><span>3 min</span></div>'},
    "label": {"below": "<div>Updated June 1, 2025</div><div>Published March 5, 2024</div>"},
    "one line": {"below": "<div>Anna Berg | Updated: June 1, 2025 | Published: March 5, 2024</div>"},
    "two times": {
        "below": '<p>Updated <time datetime="2025-06-01">now</time>, '
        'published <time datetime="2024-03-05">then</time></p>'
    },
    "after the lead": {"below": f'<p class="standfirst">{LEAD}</p><div>5 March 2024</div>'},
    "created": {"head": linked(dateModified="2025-06-01", dateCreated="2024-03-05")},
    "list": {"head": linked(datePublished=["2024-03-05"])},
    "spare comma": {"head": linked(datePublished="2024-03-05").replace("}", ",}")},
    "second json-ld": {
        "head": linked(headline="Flood", datePublished="2019-01-01")
        + linked(headline=TITLE, datePublished="2024-03-05")
    },
    "label above": {
        "below": "<dl><dt>Last updated</dt><dd>1 June 2025</dd><dt>Published</dt><dd>5 March 2024</dd></dl>"
    },
    "under a caption": {"below": '<div class="photo-meta">Taken May 1, 2019</div><p>Mar 5th 2024</p>'},
    "agency": {"below": "<p>VAREL, March 5, 2024 (AFP)</p>"},
    "footer": {"body": f'{BODY}<footer><time datetime="2024-03-05">Tuesday</time></footer>'},
    "side box": {"below": '<aside class="article-meta"><time datetime="2024-03-05">Tuesday</time></aside>'},
    "blog": {"body": f"{BODY}<footer>Posted on March 5, 2024 by Anna Berg</footer>"},
}
OTHER_DATES = {
    "head": meta("article:modified_time", "2025-06-01T10:00:00Z")
    + '<meta itemprop="copyrightYear" content="2026"><link rel="canonical" href="https://a.example/on-2001-09-11">'
    + meta("og:image", "https://a.example/2019/01/02/a.jpg"),
    "above": '<header><div class="date">Monday, January 4, 2027</div></header>',
    "after": '<aside><time datetime="2019-07-01" pubdate>1 July 2019</time></aside><div id="comments">'
    '<time itemprop="datePublished" datetime="2024-04-01">April 1, 2024</time><p>Posted April 1, 2024</p></div>',
}


@pytest.mark.parametrize("wrapper", ["article", "div"])
@pytest.mark.parametrize("place", OWN_DATES)
def test_a_pages_own_date_beats_every_other(place, wrapper):
    own = OWN_DATES[place]
    parts = own | OTHER_DATES | {"head": OTHER_DATES["head"] + own.get("head", "")}
    assert read(**parts, wrapper=wrapper).iso_date == "2024-03-05"


def test_a_page_with_only_other_dates_has_none():
    sentence = '<p>Police arrested two men on <time datetime="2024-03-04">Monday</time>, they said.</p>'
    document = read(**OTHER_DATES, body=sentence + BODY)
    assert document.date is None
    assert "two men on Monday, they said." in document.text


@pytest.mark.parametrize("line", ["<h2>March 1, 2019</h2>", '<p>It was <time datetime="2019-03-01">Friday</time>.</p>'])
def test_a_date_in_the_text_is_not_the_pages(line):
    assert read(body=BODY.replace("</p>", f"</p>{line}", 1)).date is None


def test_a_sites_name_and_date_are_not_the_articles():
    top = "<title>Clerks held - Varel Post</title><h1>Varel Post</h1><div>Monday, January 4, 2027</div>"
    Path("a.html").write_text(f"{top}<h2>Clerks held</h2>{BODY}")
    assert [(each.title, each.date) for each in read_sources("a.html")[0]] == [("Clerks held", None)]


def test_the_folders_of_the_address_are_the_last_resort():
    address = meta("og:url", "https://a.example/2024/03/04/x")
    assert [read(address).iso_date, read(address, below="<p>March 5, 2024</p>").iso_date] == [
        "2024-03-04",
        "2024-03-05",
    ]


def test_the_outlets_own_clock_is_kept():
    local = "2024-03-05T22:30:00-05:00"
    assert read(meta("article:published_time", local)).date.isoformat() == local
    in_utc = meta("article:published_time", "2024-03-06T03:30:12Z")
    assert read(in_utc, below="<p>March 5, 2024, 10:30 p.m. ET</p>").date.isoformat() == local


@pytest.mark.parametrize(
    "lead", ['<div class="article__summary summary">{}</div>', '<header><h2 class="dek">{}</h2></header>', "{}<br><br>"]
)
def test_a_page_keeps_its_lead_and_leaves_out_its_furniture(lead):
    caption = "<figure><figcaption>A ship lies in the harbour on a calm day in March.</figcaption></figure>"
    pointer = '<p>Read more: <a href="/b">Thieves rob a bank in the capital</a></p>'
    document = read(below=caption + lead.format(LEAD), body=f'<div class="text">{BODY}{pointer}</div>')
    assert (document.title, document.text.split("\n\n")) == (TITLE, [TITLE, LEAD, *PARAGRAPHS])


@pytest.mark.parametrize("tag", ["p", "div", "blockquote"])
def test_source_line_ends_are_spaces_and_hidden_words_are_left_out(tag):
    text = "Police arrested\n<del>three</del> <span hidden>no</span> two men on Monday.<br>They were\nfreed."
    document = read(body=f"{BODY}<{tag}>{text}</{tag}>{BODY.replace('the', 'a')}")
    assert "\n\nPolice arrested two men on Monday.\nThey were freed.\n\n" in document.text


def test_a_text_that_waits_for_a_script_to_show_it_is_read():
    assert read(body=f'<div style="display:none">{BODY}</div>').text.split("\n\n")[1:] == PARAGRAPHS
    assert PARAGRAPHS[2] in read(linked(articleBody=" ".join(PARAGRAPHS)), body="").text


def test_text_deep_in_unclosed_tags_is_read():
    assert read(body="<font>" * 300 + BODY).text.endswith(PARAGRAPHS[-1])


@pytest.mark.parametrize(
    ("name", "lead", "day"),
    [
        ("232a43fb", "Following the 16-inch", "2019-11-18"),
        ("2f42ef1d", "Our present financial", "2019-11-14"),
        ("4a44ab3e", "Three people have died", "2019-11-20"),
    ],
)
def test_real_pages(data, name, lead, day):
    (document,), _ = read_sources(data / "real-files" / f"{name}.html")
    assert document.text.split("\n\n")[1].startswith(lead)
    assert document.iso_date.startswith(day)


@pytest.mark.parametrize(
    "other",
    [
        '<article><h3><a href="/x">Flood</a></h3><time itemprop="datePublished">April 1, 2019</time></article>',
        '<ul><li><a href="/x"><h2>Flood</h2></a><meta itemprop="datePublished" content="2019-04-01"></li></ul>',
        f"<aside>{linked(datePublished='2019-04-01')}</aside>",
    ],
)
def test_a_card_for_another_story_does_not_date_the_page(other):
    assert f"{read(below='<p>March 5, 2024</p>', after=other).date:%F}" == "2024-03-05"


@pytest.mark.parametrize("zero", ["1970-01-01T00:00:00Z", "1969-12-31T19:00:00-05:00", "0001-01-01T00:00:00"])
def test_a_placeholder_is_not_the_pages_date(zero):
    head = meta("article:published_time", zero)
    assert read(head, below="<p>January 1, 1970</p>").date is None
    assert read(head, below="<p>March 5, 2024</p>").iso_date == "2024-03-05"


@pytest.mark.parametrize(
    ("mark", "is_shown"),
    [
        *((f'class="a {name}"', False) for name in ("hidden", "sr-only", "visually-hidden")),
        ('style="display:none"', False),
        *((f'class="{name}"', True) for name in ("overflow-hidden", "hidden md:inline", "hidden-xs")),
    ],
)
def test_words_that_a_class_hides_are_left_out(mark, is_shown):
    text = read(body=BODY.replace("two clerks", f"two <span {mark}>former</span> clerks")).text
    assert ("two former clerks" if is_shown else "two clerks") in text


@pytest.mark.parametrize(
    "body",
    [
        f'<div class="hidden">{BODY}</div>',
        BODY.replace("<p>", '<p class="hidden">'),
        BODY.replace("<p>", '<p><span class="hidden">').replace("</p>", "</span></p>"),
    ],
    ids=["body", "paragraphs", "spans"],
)
def test_a_body_that_a_class_hides_until_a_script_runs_is_read(body):
    assert read(body=body).text.split("\n\n")[1:] == PARAGRAPHS


def test_a_date_for_screen_readers_dates_the_page():
    assert read(below='<div><span class="sr-only">March 5, 2024</span></div>').iso_date == "2024-03-05"
