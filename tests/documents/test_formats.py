"""One story, saved in every way, gives the same events."""

import gzip
import io
import json
import textwrap
import zipfile
from datetime import datetime
from pathlib import Path

import docx
import openpyxl
import pytest
from fpdf import FPDF
from helpers import read_sources, rows, run

from eventgraph import Document, EventGraph
from eventgraph.documents import limits

TITLE, DAY = "Rebels attack army base near Varel", "March 5, 2024"
PARAGRAPHS = [
    "Rebels attacked an army base near the town of Varel on Monday and killed twelve soldiers, according to Defence "
    "Minister Anna Berg, who spoke in Port Lenna. The café next to the base was destroyed.",
    "Police arrested two men in Dorvan on Tuesday. The government said that it had sent troops to the border & would "
    "reopen the road to Kessia within a week.",
]
PLAIN = "\n\n".join([f"{TITLE}\n{DAY}", *PARAGRAPHS])
BODY = "\n\n".join(PARAGRAPHS)
PAGE = f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>{TITLE} | Varel Post</title>
<meta property="article:published_time" content="2024-03-05T00:00:00Z"><script>var fired = 1;</script></head><body>
<nav><a href="/">Home</a> <a href="/crime">Thieves robbed a bank</a></nav>
<article><h1>{TITLE}</h1>{"".join(f"<p>{each.replace('&', '&amp;')}</p>" for each in PARAGRAPHS)}</article>
<aside><h2>Most read</h2><p>The mayor resigned.</p></aside>
<footer>Copyright 2019. We sell advertising.</footer></body></html>"""


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def word_file():
    document = docx.Document()
    document.add_heading(TITLE)
    for text in (DAY, *PARAGRAPHS):
        document.add_paragraph(text)
    return saved(document.save)


def pdf_file(height=297, has_text=True, password=None):
    pdf = FPDF(format=(150, height))
    pdf.set_encryption(password, password) if password else None
    pdf.add_page()
    pdf.rect(1, 1, 5, 5)
    for size, text in [(16, TITLE), (11, DAY), *((11, each) for each in PARAGRAPHS)] * has_text:
        pdf.set_font("Helvetica", size=size)
        pdf.multi_cell(0, 6, text, align="L", new_x="LMARGIN")
        pdf.ln(4)
    return bytes(pdf.output())


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Nothing here"])
    sheet = book.create_sheet()
    for row in (["Export of March"], [], ["Headline", "DATE", "Body"], [TITLE, datetime(2024, 3, 5), BODY], [None] * 3):
        sheet.append(row)
    return saved(book.save)


def zipped(**members):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)

    return saved(write)


RECORD = {"title": TITLE, "date": "2024-03-05", "text": BODY}
FILES = {
    "wrapped.txt": "\n\n".join([f"{TITLE}\n{DAY}", *(textwrap.fill(each, 70) for each in PARAGRAPHS)]).encode("cp1252"),
    "lines.txt": "\r\n".join([TITLE, DAY, *PARAGRAPHS]).replace("&", "&amp;").encode("utf-16"),
    "a.md": f"# {TITLE}\n\n*{DAY}*\n\n{BODY}".replace("Anna Berg", "**[Anna Berg](https://x.example/a)**").encode(),
    "front.md": f'---\ntitle: "{TITLE}"\ndate: 2024-03-05\n---\n{BODY}'.encode(),
    "a.html": PAGE.encode(),
    "old.htm": PAGE.replace("utf-8", "windows-1252").encode("cp1252"),
    "a.docx": word_file(),
    "a.pdf": pdf_file(),
    "pages.pdf": pdf_file(height=66),
    "a.xlsx": workbook(),
    "list.json": json.dumps([RECORD], indent=1).encode("utf-8-sig"),
    "api.json": json.dumps({"status": "ok", "response": {"articles": [RECORD | {"date": 1709596800000}]}}).encode(),
    "one.json": json.dumps(RECORD | {"text": PARAGRAPHS}, indent=1).encode(),
    "a.jsonl.gz": gzip.compress(json.dumps(RECORD).encode()),
    "a.csv": f'sep=;\nTitle;Published;Text\n;;\n{TITLE};45356;"{BODY}"\n'.encode("cp1252"),
    "a.zip": zipped(**{"news/a.docx": word_file(), "__MACOSX/._a.docx": b"\0"}),
}


def events_of(document):
    events = EventGraph().extract_text(document.text, document.date)
    return [
        (
            event.type,
            event.status,
            event.time,
            [(each.role, each.text.replace("&amp;", "&").split()) for each in event.arguments],
        )
        for event in events
        if TITLE not in event.sentence.text
    ]


@pytest.mark.parametrize("name", FILES)
def test_a_story_reads_the_same_in_every_format(name):
    Path(name).write_bytes(FILES[name])
    (document,), failures = read_sources(name)
    assert (document.title, str(document.date)[:19], failures) == (TITLE, "2024-03-05 00:00:00", [])
    assert events_of(document) == events_of(Document(PLAIN, date="2024-03-05")) != []


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".md")])
def test_a_file_with_no_extension_is_known_by_its_content(name):
    for each in (name, "story"):
        Path(each).write_bytes(FILES[name])
    assert [each.text for each in read_sources("story")[0]] == [each.text for each in read_sources(name)[0]]


def test_a_page_gives_only_the_address_and_date_that_it_states():
    meta = '<meta property="article:published_time" content="2024-03-05T00:00:00Z">'
    page = PAGE.replace(meta, '<base href="https://news.example/world/">')
    Path("a.html").write_text(page, encoding="utf-8")
    assert [(each.url, each.date) for each in read_sources("a.html")[0]] == [(None, None)]
    Path("a.html").write_text(page.replace("</h1>", '</h1><p class="date">03/04/2024</p>'), encoding="utf-8")
    assert "--date-order" in read_sources("a.html")[1][0].reason
    assert read_sources("a.html", "month-first")[0][0].date == datetime(2024, 3, 4)


def test_a_first_line_that_only_looks_like_the_start_of_something_costs_no_text():
    Path("a.md").write_text("---\n" + "- Oslo: rain fell\n" * 100 + "\nPolice arrested two men.\n")
    Path("a.jsonl").write_text('[INFO] export begins\n{"text": "Rain fell."}\n')
    Path("list.jsonl").write_text(json.dumps([RECORD]))
    (lines, notes, listed), (failure,) = read_sources(["a.jsonl", "a.md", "list.jsonl"])
    assert (lines.text, failure.where, notes.text.count("Oslo"), listed.text) == ("Rain fell.", "a.jsonl:1", 100, BODY)


@pytest.mark.slow
def test_standard_input_and_named_columns_with_the_others_as_metadata():
    table = "Nr,Wortlaut,Tag,Source,Author Name\n7,Police arrested two men.,2024-03-05,Varel Post,A. Berg\n"
    options = ["--text-column", "wortlaut", "--date-column", "Tag", "--id-column", "nr"]
    assert run("ingest", "-", *options, input=table).stdout.startswith("1 added")
    graph, query = EventGraph(), "SELECT ?id ?by { ?d dct:identifier ?id ; meta:author_name ?by ; dct:issued [] }"
    assert rows(graph, query) == [("7", "A. Berg")]
    assert len(graph.events(source="varel post")) == 1
    Path("a.csv").write_text(table.replace("A. Berg", "B. Orlov"))
    columns = {"text": "wortlaut", "date": "Tag", "id": "nr"}
    assert "'Datum'" in graph.ingest("a.csv", columns=columns | {"date": "Datum"}).failures[0].reason
    graph.remove("7")
    graph.ingest("a.csv", columns=columns)
    Path("a.csv").write_text(table.replace("A. Berg", "C. Weber"))
    assert graph.ingest("a.csv", columns=columns).updated == 1
    assert rows(graph, query) == [("7", "C. Weber")]


BAD = {
    "scan.pdf": (pdf_file(has_text=False), "scanned"),
    "locked.pdf": (pdf_file(password="secret"), "password"),
    "cut.pdf": (pdf_file()[:300], "broken"),
    "cut.docx": (word_file()[:2000], "broken"),
    "cut.xlsx": (b"a,b", "broken"),
    "cut.jsonl.gz": (FILES["a.jsonl.gz"][:-9], "broken"),
    "cut.json": (FILES["list.json"][:-9], "not valid JSON"),
    "cut.zip": (FILES["a.zip"][:-9], "broken"),
    "nested.zip": (zipped(**{"inner.zip": FILES["a.zip"]}), "archive inside"),
    "letter.rtf": (b"{\\rtf1 Rain fell.}", "RTF"),
    "noise.txt": (bytes(range(1, 256)) * 9, "binary"),
    "menu.html": (b"<html><body><script>load()</script></body></html>", "no article"),
    "german.txt": (
        "Die Polizei hat am Montag in Bonn zwei Männer festgenommen, die eine Bank überfallen hatten.".encode(),
        "German",
    ),
    "chinese.txt": ("警方周一在北京逮捕了两名涉嫌抢劫银行的男子。".encode(), "not in English"),
    "numbers.csv": (b"a,b\n1,2\n", "--text-column"),
}


@pytest.mark.slow
def test_each_bad_file_is_named_and_the_rest_go_in():
    Path("news/good_files").mkdir(parents=True)
    for name, (content, _) in (BAD | {"good.html": (PAGE.encode(), ""), "good_files/a.js": (b"x()", "")}).items():
        Path("news", name).write_bytes(content)
    done = run("ingest", "news")
    assert (done.returncode, done.stdout) == (1, f"1 added, 0 updated, 0 unchanged, {len(BAD)} failed\n")
    lines = done.stderr.splitlines()
    assert len(lines) == len(BAD)
    for name, (_, reason) in BAD.items():
        assert any(line.startswith(f"news/{name}") and reason in line for line in lines), name


def test_clipped_english_is_english():
    Path("a.tsv").write_text(
        'text\tid\nShr 12 cts vs 10 cts Net 1,200 vs 900 Revs 12 mln vs 10 mln\t1\n"No," Berg says\t2\n'
    )
    documents, failures = read_sources("a.tsv")
    assert ([each.text[:8] for each in documents], failures) == (["Shr 12 c", '"No," Be'], [])


def test_past_a_limit_a_file_is_refused_whole(monkeypatch):
    monkeypatch.setattr(limits, "_ANY_ARCHIVE_BYTES", 10_000)
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1000)
    lines = b'{"text": "A."}\n' * 100_000
    files = {"a.jsonl.gz": gzip.compress(lines), "a.zip": zipped(**{"a.jsonl": lines}), "a.txt": b"a " * 501}
    for name, content in (files | {"a.csv": b"text\n" + b"a " * 501}).items():
        Path(name).write_bytes(content)
        documents, (failure,) = read_sources(name)
        assert (documents, "limit" in failure.reason) == ([], True)


@pytest.mark.slow
def test_the_same_story_twice_is_one_source_and_one_name_twice_is_two_documents():
    Path("news").mkdir()
    for name in ("wrapped.txt", "a.html", "a.xlsx"):
        Path("news", name).write_bytes(FILES[name])
    graph = EventGraph()
    graph.ingest("news")
    assert [(row["sources"], row["reports"]) for row in graph.rank(type="Arrest")] == [(1, 3)]
    assert {row["sources"] for row in graph.rank()} == {1}
    Path("two.zip").write_bytes(zipped(**{"a/1.txt": "Rain fell on Oslo.", "b/1.txt": "Rain fell on Bonn."}))
    assert graph.ingest("two.zip").added == 2
    assert len(graph.remove("two.zip").documents) == 2


@pytest.mark.slow
def test_a_long_text_with_no_full_stop_is_read_to_its_end():
    text = "police arrested two men and " * 300 + "rebels killed twelve people"
    assert EventGraph().extract_text(text)[-1].trigger.start >= text.index("rebels")
