"""Downloads from Nexis and Factiva, in each layout and file format."""

from html import escape
from pathlib import Path

import docx
import pytest
from fpdf import FPDF
from helpers import read_notes, read_sources

ARTICLES = [
    ("Column: Mayor held", "Varel Post", "March 5, 2024 Tuesday", ["Police arrested the mayor yesterday."]),
    (
        "May 1, 1999 is remembered",
        "Radio 2000",
        "June 11, 2024, Tuesday,, FINAL EDITION",
        ["BERG: Rebels attacked the base.", "Subject: a memo that the army sent.", "The army closed the road."],
    ),
]
EXPECTED = [
    (title, outlet, day, "\n\n".join(text))
    for (title, outlet, _, text), day in zip(ARTICLES, ("2024-03-05", "2024-06-11"), strict=True)
]


def classic(number, title, outlet, day, text):
    head = [f"{number} of 2 DOCUMENTS", outlet, day, title, "BYLINE: Anna Berg", "LENGTH: 90 words"]
    return [*head, *text, "LOAD-DATE: July 1, 2024", "LANGUAGE: ENGLISH", "Copyright 2024 Norda Press"]


def oldest(number, title, outlet, day, text):
    head = [f"FOCUS - {number} of 2 DOCUMENTS", "Copyright 2024 Norda Press", outlet, day, "SECTION: NEWS"]
    fields = ["LENGTH: 90 words", f"HEADLINE: {title}", "BYLINE: Anna Berg", "BODY:"]
    return [*head, *fields, *text, "GRAPHIC: A road", "A second photo", "LOAD-DATE: July 1, 2024"]


def uni(number, title, outlet, day, text):
    cover = ["User Name: A. Berg", "Job Number: 1", "Documents (2)", "1. Mayor held", "Client/Matter: -None-", "News"]
    head = [title, outlet, day, "Copyright 2024 Norda Press", "Section: NEWS", "Length: 90 words", "Byline: Anna Berg"]
    tail = ["Graphic", "A road", "Classification", "Language: ENGLISH", "Load-Date: July 1, 2024", "End of Document"]
    return [*(cover if number == 1 else []), *head, "Body", *text, *tail]


def save(name, paragraphs):
    if name.endswith(".docx"):
        document = docx.Document()
        for each in paragraphs:
            document.add_paragraph(each)
        document.save(name)
    elif name.endswith(".pdf"):
        pdf = FPDF()
        pdf.set_font("Helvetica", size=10)
        pdf.set_top_margin(30)
        pdf.add_page()
        for each in paragraphs:
            pdf.multi_cell(0, 5, each, new_x="LMARGIN")
            pdf.ln(4)
        pdf.output(name)
    elif name.endswith(".html"):
        Path(name).write_text("".join(f"<DIV><P><SPAN>{escape(each)}</SPAN></P></DIV>" for each in paragraphs))
    else:
        Path(name).write_text(("\n" if name == "tight.txt" else "\n\n").join(paragraphs), "utf-8-sig", newline="\r\n")


def summary(name):
    documents, failures = read_sources(name)
    assert failures == []
    return [(each.title, each.metadata["source"], each.iso_date, each.text) for each in documents]


@pytest.mark.parametrize("name", ["a.TXT", "a.docx", "a.html", "a.pdf"])
@pytest.mark.parametrize("layout", [classic, oldest, uni])
def test_a_nexis_download_is_its_articles(layout, name):
    save(name, [each for number, article in enumerate(ARTICLES, 1) for each in layout(number, *article)])
    assert summary(name) == EXPECTED
    assert [(each.id, each.metadata["author"]) for each in read_sources(name)[0]] == [
        (f"{name}:{number}", "Anna Berg") for number in (1, 2)
    ]


def test_nexis_uni_with_no_empty_lines():
    save("tight.txt", uni(1, *ARTICLES[0]) + uni(2, *ARTICLES[0]))
    assert summary("tight.txt") == EXPECTED[:1] * 2


@pytest.mark.parametrize("layout", [classic, uni])
def test_an_article_with_no_day_or_no_text_is_named(layout):
    save("a.txt", layout(1, "Rain", "Monthly", "March 2024", ["It rained."]) + layout(2, *ARTICLES[0][:3], []))
    assert summary("a.txt") == [("Rain", "Monthly", None, "It rained.")]
    notes = "\n".join(read_notes("a.txt"))
    assert "no date was found" in notes
    assert "a.txt:2: an article of the export has no text" in notes


def test_the_list_that_comes_with_a_download_is_no_article():
    save("doclist.docx", uni(1, *ARTICLES[0])[:6])
    assert summary("doclist.docx") == []
    assert any("list of a Nexis download" in note for note in read_notes("doclist.docx"))


def test_an_article_that_speaks_of_documents_is_no_export():
    text = "Files leak\n\n1 of 9 DOCUMENTS\n\nThe first was a memo that ended with these words.\n\nEnd of Document\n"
    Path("a.txt").write_text(text)
    assert [each.text for each in read_sources("a.txt")[0]] == [text]


def factiva_page(*articles):
    inner = "".join(f'<div class="article"><div class="article enArticle">{each}</div></div>' for each in articles)
    Path("a.html").write_text(f"<html><body>{inner}<table><tr><td>Search Summary</td></tr></table>", "utf-8")


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("90 words|5 March 2024", "2024-03-05"),
        ("1,090 words|5 March 2024|10:30 PM", "2024-03-05T22:30:00"),
        ("90 Wörter|5 März 2024|22:30", "2024-03-05T22:30:00"),
        ("90 mots|5 mars 2024", "2024-03-05"),
        ("90 palabras|5 de marzo de 2024", "2024-03-05"),
        ("90 語|2024 年 3 月 5 日", "2024-03-05"),
    ],
)
def test_factiva_in_any_language_of_its_menus(head, date):
    lines = "".join(f"<div>{each}</div>" for each in [*head.split("|"), "Varel Post", "VARP", "English"])
    text = '<p class="articleParagraph">Police arrested <b>the mayor</b>.</p>'
    factiva_page(f'<div>World</div><div id="hd">Mayor held</div>{lines}{text}<p>Document VARP000020240305ek3500001</p>')
    assert summary("a.html") == [("Mayor held", "Varel Post", date, "Police arrested the mayor.")]
    assert read_sources("a.html")[0][0].id == "VARP000020240305ek3500001"


def test_factiva_with_indexing():
    fields = {"HD": "Mayor held", "PD": "5 March 2024", "SN": "Varel Post", "LP": "<p>It began.</p>", "NS": "gcrim"}
    rows = (fields | {"TD": "<p>It went on.</p><p>It ended.</p>"}).items()
    table = "".join(f'<tr><td class="index"><b>{code}</b>&nbsp;</td><td>{value}</td></tr>' for code, value in rows)
    factiva_page(f"<table>{table}</table>", f"<table><tbody>{table}</tbody></table>")
    assert (
        summary("a.html") == [("Mayor held", "Varel Post", "2024-03-05", "It began.\n\nIt went on.\n\nIt ended.")] * 2
    )


@pytest.mark.parametrize("name", ["a.txt", "a.docx", "a.pdf"])
def test_factiva_saved_in_another_format(name):
    paragraphs = []
    for number, (title, outlet, day, text) in enumerate(EXPECTED):
        head = ["World", title, "By Anna Berg", "90 words", day, outlet, "VARP", "English", "(c) 2024 Norda Press"]
        paragraphs += [*head, *text.split("\n\n"), f"Document VARP000020240305ek350000{number}"]
    save(name, [*paragraphs, "Search Summary"])
    assert summary(name) == EXPECTED


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("irish-times_1995-06-12_0001.html", 166),
        ("sample.TXT", 10),
        ("usa-today.docx", 7),
        ("guardian1.docx", 2),
        ("nyt_1_1993-01-03.html", 27),
    ],
)
def test_real_exports(data, name, count):
    articles = summary(data / "real-files" / name)
    assert len(articles) == count
    assert all(all(article) for article in articles)
    assert not any(mark in text.lower() for *_, text in articles for mark in ("load-date", "all rights reserved"))


def bare(number, title, outlet, day, text):
    return [f"{number} of 2 DOCUMENTS", outlet, day, title, *text]


def among_thousands(*article):
    return [each.replace("of 2 DOCUMENTS", "of 1,204 Documents") for each in classic(*article)]


def printed(number, title, outlet, day, text):
    return [f"Page {number} of 2", *uni(0, title, outlet, f"{day}\nEdition 2024", text)]


def coded(number, title, outlet, day, text):
    head = [f"HD\t{title}", "WC\t90 words", f"PD\n{day.split('2024')[0]}2024", f"SN\t{outlet}", "LA\tEnglish"]
    return [
        *head,
        "LP",
        text[0],
        "TD",
        *text[1:],
        "RE\tnorda : Norda",
        f"AN\tDocument VAREL00020240305ek350000{number}",
    ]


@pytest.mark.parametrize(
    ("layout", "between"),
    [(classic, "\r\n"), (bare, "\r\r"), (among_thousands, "\n\n"), (printed, "\n\n"), (coded, "\n\n")],
)
def test_rarer_layouts_of_text(layout, between):
    lines = [line for number, article in enumerate(ARTICLES, 1) for line in layout(number, *article)]
    Path("a.txt").write_bytes(between.join(lines).encode())
    documents, _ = read_sources("a.txt")
    assert [(each.title, each.metadata["source"], f"{each.date:%F}", each.text) for each in documents] == EXPECTED


def test_factiva_s_html_needs_no_count_of_words_or_class_on_its_paragraphs():
    head = '<div id="hd">Mayor held</div><div>5 March 2024</div><div>Varel Post</div>'
    text = "<p>Police arrested the mayor.</p><p>Document VAREL00020240305ek3500001</p>"
    Path("a.html").write_text(f'<html><body><div class="article enArticle">{head}{text}</div></body></html>')
    (document,), _ = read_sources("a.html")
    assert (document.text, f"{document.date:%F}") == ("Police arrested the mayor.", "2024-03-05")
