"""Tables and JSON, as spreadsheets, data frames and news APIs write them."""

import csv
import io
import json
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from helpers import read_notes, read_sources, run, write_jsonl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from eventgraph import EventGraph

A, B = "Police arrested a clerk on Monday.", "Rebels attacked the port on Sunday."
DAY = date(2024, 3, 5)


def read(name, content, **options):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8", newline="")
    return read_sources(name, **options)


def texts(name, content, **options):
    documents, failures = read(name, content, **options)
    assert failures == []
    return [each.text for each in documents]


STAMP, URL = "2024-03-05T10:00:00Z", "https://news.example/a"
GUARDIAN = {"webTitle": "Held", "webUrl": URL, "webPublicationDate": STAMP}
PLAIN = {"title": "Held", "url": URL, "date": STAMP, "text": A}
SHAPES = {
    "news-please": {"date_download": "2024-03-09", "date_publish": STAMP, "text": None, "maintext": A}
    | {"title": "Held", "url": URL},
    "Guardian search": {"response": {"results": [GUARDIAN | {"fields": {"body": f"<p>{B}</p>", "bodyText": A}}]}},
    "Guardian item": {"response": {"status": "ok", "content": GUARDIAN | {"fields": {"body": f"<p>{A}</p>"}}}},
    "Guardian blocks": {"response": {"results": [GUARDIAN | {"blocks": {"body": [{"bodyHtml": f"<p>{A}</p>"}]}}]}},
    "a vague date": PLAIN | {"date": "2024-03-09", "published_at": STAMP},
    "no date under a name for one": PLAIN | {"published": "yes", "pub_time": "10:00", "pub_date": "1970-01-01"},
    "a cut text": PLAIN | {"text": "Police arrested a cl… [+14 chars]", "article_body": A},
    "a text cut with no sign": PLAIN | {"text": None, "content": "Police arrested a", "full_text": A},
    "a link to the full text": PLAIN | {"full_text": f"{URL}/a-long-address-of-the-whole-story"},
    "NewsAPI": {"articles": [{"title": "Held", "url": URL, "publishedAt": STAMP, "description": B, "content": A}]},
    "WordPress": [{"date": STAMP, "link": URL, "title": {"rendered": "H&#101;ld"}, "content": {"rendered": f"<p>{A}"}}],
    "Elasticsearch": {"hits": {"hits": [{"_id": "7", "_source": PLAIN}]}},
    "MongoDB": PLAIN | {"date": {"$date": STAMP}},
    "JSON Feed": {
        "title": "Post",
        "items": [{"title": "Held", "url": URL, "date_published": STAMP, "content_text": A}],
    },
    "pandas by columns": {name: {"0": value} for name, value in PLAIN.items()},
    "pandas split": {"columns": list(PLAIN), "index": [0], "data": [list(PLAIN.values())]},
    "lists of columns": {name: [value] for name, value in PLAIN.items()},
    "a query beside its results": {"text": "arrest", "results": [PLAIN]},
    "pages of results": [{"articles": [PLAIN]}],
    "objects for paragraphs": PLAIN | {"text": [{"type": "image"}, {"type": "paragraph", "text": A}]},
    "Event Registry": {"articles": {"results": [PLAIN | {"date": "2024-03-06", "dateTimePub": STAMP}]}},
    "an answer with an empty body": {"id": "q1", "body": None, "data": {"articles": [PLAIN]}},
    "comments": PLAIN | {"items": [{"text": B}]},
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("shape", SHAPES)
def test_an_article_is_found_in_each_shape_of_json(shape, name):
    (document,), failures = read(name, SHAPES[shape])
    assert (document.text, document.title, document.url, document.date.date()) == (A, "Held", URL, DAY)
    assert (failures, read_notes(name)) == ([], [])


@pytest.mark.parametrize("indent", [None, 2])
def test_an_api_s_pages_can_follow_one_another(indent):
    page = {"articles": [{"content": A}, {"content": B}]}
    documents, _ = read("a.json", f"{json.dumps(page, indent=indent)}\n" * 2)
    assert ([each.text for each in documents], len({each.id for each in documents})) == ([A, B, A, B], 4)


def test_nested_keys_are_named_with_dots_and_the_message_lists_them():
    answer = {"response": {"docs": [{"headline": {"main": "Held"}, "story": {"lead": A}, "at": {"day": "2024-03-05"}}]}}
    (failure,) = read("a.json", answer)[1]
    assert ("--text-column" in failure.reason, "story.lead" in failure.reason) == (True, True)
    (document,), _ = read_sources("a.json", columns={"text": "story.lead", "date": "at.day"})
    assert (document.text, document.title, document.date) == (A, "Held", datetime(2024, 3, 5))


def test_the_outlet_and_a_wrapper_s_values_are_metadata():
    (document,), _ = read("a.json", {"source_domain": "news.example", "fields": {"body": A, "byline": "A. Berg"}})
    assert document.metadata == {"source_domain": "news.example", "source": "news.example", "byline": "A. Berg"}


@pytest.mark.parametrize(
    ("given_text", "text"),
    [
        (
            '<p>Police arrested <a href="/a">two\nmen</a>.</p><p>Rain fell.</p>',
            "Police arrested two men.\n\nRain fell.",
        ),
        ("Police arrested <b>two</b> men.\n\nRain fell.", "Police arrested two men.\n\nRain fell."),
        ("&lt;p&gt;Rain fell.&lt;/p&gt;", "Rain fell."),
        ("['Rain fell.', \"It's wet.\"]", "Rain fell.\n\nIt's wet."),
        (f"<html><body><nav>Thieves robbed a bank</nav><article><p>{A}</p></article></body></html>", A),
        ("Phillips <P> and Burlington <BR> rose <5%.", "Phillips <P> and Burlington <BR> rose <5%."),
    ],
)
def test_html_in_a_text_is_read_as_html(given_text, text):
    assert texts("a.json", {"text": given_text}) == [text]


@pytest.mark.parametrize(
    ("cut", "kept"),
    [
        ("Rebels killed nine in Mozambi… [+2310 chars]", "Rebels killed nine in"),
        ("Rebels killed nine in South Afri... [12 chars]", "Rebels killed nine in"),
        ("Police arrested Anna Berg wh… [+9 chars]", "Police arrested Anna Berg"),
        ("Rain fell in Oslo. Polic… [+9 chars]", "Rain fell in Oslo."),
        ("Rain fell in Oslo.… [+9 chars]", "Rain fell in Oslo."),
        ("Rain fell in Oslo … [+9 chars]", "Rain fell in Oslo"),
        ("Rain fell in Oslo […]", "Rain fell in Oslo"),
        ("<p>Rain fell.</p><a href='/a'>Continue reading...</a>", "Rain fell."),
    ],
)
def test_a_cut_text_is_noted_and_loses_its_half_word(cut, kept):
    assert texts("a.json", {"date": STAMP, "content": cut}) == [kept]
    assert read_notes("a.json") == ["a.json:1: the text is cut off, so only its start was read"]


@pytest.mark.slow
def test_rows_with_no_text_are_one_note_and_no_failure():
    Path("a.csv").write_text(f"date,text\n2024-03-05,{A}\n" + "2024-03-05,\n2024-03-05,NA\n2024-03-05,[Removed]\n" * 3)
    done = run("ingest", "a.csv", "--workers", "1")
    assert (done.returncode, done.stdout) == (0, "1 added, 0 updated, 0 unchanged, 0 failed\n")
    assert done.stderr == "Note: a.csv:3, 4, 5, 6, 7 and 4 more: there is no text to read\n"


@pytest.mark.slow
def test_a_scrape_that_came_back_empty_changes_nothing():
    graph = EventGraph()
    graph.ingest(write_jsonl("a.jsonl", {"url": URL, "text": A}))
    assert str(graph.ingest(write_jsonl("a.jsonl", {"url": URL, "text": ""}))).startswith("0 added, 0 updated")
    assert len(graph.events(type="Arrest")) == 1


def test_python_gets_the_notes_too(caplog):
    write_jsonl("a.jsonl", {"text": ""})
    graph, notes = EventGraph(), []
    assert len([*graph.extract("a.jsonl", on_note=notes.append), *graph.extract("a.jsonl")]) == 2
    assert [note.places for note in notes] == [("1",)]
    assert (graph.ingest("a.jsonl").notes, caplog.messages) == (tuple(notes), [str(notes[0])])


@pytest.mark.parametrize("name", ["date_publish", "Publication Time", "published_on", "dateTimePub", "Article date"])
def test_a_date_of_publication_is_found_by_any_such_name(name):
    (document,), _ = read("a.csv", f"scraped,{name},text\n2025-01-01,2024-03-05,{A}\n")
    assert document.date == datetime(2024, 3, 5)


def test_a_missing_date_is_noted_with_the_columns_that_could_hold_it():
    read("a.csv", f"seen,words,text\n2024-03-05,6,{A}\n2024-03-06,6,{B}\n")
    advice, undated = read_notes("a.csv")
    assert advice == "a.csv: if 'seen' is the date of publication, name it with --date-column"
    assert undated.startswith("a.csv: no date was found")
    read("a.csv", f"date,text\n2024-03-05,{A}\n,{B}\n")
    assert [note[:26] for note in read_notes("a.csv")] == ["a.csv:3: no date was found"]


@pytest.mark.parametrize(
    "table",
    [
        f"headline,pub_date,type,lead\nHeld,2024-03-05,article,{A}\nHit,2024-03-05,article,{B}\n",
        f"Held,2024-03-05,article,{A}\nHit,2024-03-05,article,{B}\n",
        "name,kind\nHeld,story\nHit,story\n",
        f'name,day,words\nHeld,2024-03-05,"{A}\nArticle\n{B}"\n',
    ],
)
def test_a_data_row_is_never_the_header(table):
    documents, (failure,) = read("a.csv", table)
    assert (documents, "--text-column" in failure.reason) == ([], True)


@pytest.mark.parametrize(
    "above",
    ['id,text,"Notes\n(internal)",date', "Article\n\nid,text,notes,date", "By,A. Berg,on,5 March\nid,text,notes,date"],
)
def test_a_header_can_span_lines_or_lie_under_a_title(above):
    (document,), failures = read("a.csv", f"{above}\n7,{A},,2024-03-05\n")
    assert (document.id, document.text, document.date, failures) == ("7", A, datetime(2024, 3, 5), [])


def test_quotes_in_unquoted_tsv_join_no_rows():
    rows = ['"No comment, he said.', A, 'The pipe measured 12"', B]
    assert texts("a.tsv", "id\ttext\n" + "".join(f"{at}\t{row}\n" for at, row in enumerate(rows))) == rows
    assert texts("a.tsv", f'id\ttext\n1\t"{A}\n\t{B}"\n') == [f"{A}\n\t{B}"]


def test_a_column_of_story_numbers_is_not_the_text():
    assert "--text-column" in read("a.csv", f"story,words\n1041,{A}\n")[1][0].reason
    assert texts("a.csv", f"article,text,text\n17,,\n18,,{A}\n") == [A]


def test_r_s_row_names_and_escaped_quotes_are_read():
    table = f'"date"\t"text"\n"1"\t2024-03-05\t"{A}"\n"2"\tNA\t"The \\"old\\" port closed."\n'
    assert texts("a.txt", table) == [A, 'The "old" port closed.']


def test_a_deeply_nested_value_costs_no_record():
    assert texts("a.jsonl", f'{{"text": "{A}", "tags": {"[" * 3000}{"]" * 3000}}}\n{{"text": "{B}"}}\n') == [A, B]


def test_broken_quotes_name_every_line_that_is_lost():
    documents, (failure,) = read("a.csv", f'id,text\n\n1,"{A}\n2,{B}\n3,"Rain" fell.\n4,{B}\n')
    assert (len(documents), failure.where, "lines 3 to 5" in failure.reason) == (1, "a.csv:3", True)


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(' \n,;|"é’', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_writes_is_read_back(middles, delimiter):
    written, table = [f"The{middle}end" for middle in middles], io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(written)])
    assert texts("a.csv", table.getvalue()) == written


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_a_workbook_gives_what_its_cells_mean():
    book, sheet = workbook(
        ["date", "text", "url"],
        [43894, "See report_x0041_final._x000D_\nRain fell.", "Link"],
        [None, B, f'=HYPERLINK("{URL}2","Link")'],
        ["2024-03-06", "#N/A"],
        ["2024-03-06", "=B3"],
    )
    book.epoch, sheet["C2"].hyperlink = CALENDAR_MAC_1904, URL
    sheet.merge_cells("A2:A3")
    book.create_sheet("Totals").append(["rows", 4])
    book.save("a.xlsx")
    assert [(each.text, each.date.date(), each.url) for each in read_sources("a.xlsx")[0]] == [
        ("See report_x0041_final.\nRain fell.", DAY, URL),
        (B, DAY, f"{URL}2"),
    ]
    assert read_notes("a.xlsx") == [
        "a.xlsx:Sheet:5: a formula has no saved value; open the file in a spreadsheet and save it",
        "a.xlsx:Totals: the sheet has no text column, and was passed over",
        "a.xlsx:Sheet:4, Sheet:5: there is no text to read",
    ]


def rewritten(name, change):
    with zipfile.ZipFile(name) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, content in members.items():
            archive.writestr(each, change(content))
    return name


def test_a_strict_workbook_is_refused_as_that():
    workbook(["text"], [A])[0].save("a.xlsx")
    usual, strict = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
    assert "Strict" in read_sources(rewritten("a.xlsx", lambda xml: xml.replace(usual, strict)))[1][0].reason


def test_a_far_cell_costs_nothing_and_a_flood_of_cells_is_refused():
    workbook(["text"], [A])[0].save("a.xlsx")
    end, far = b"</sheetData>", b'<row r="2000000000"><c r="XFD2000000000"/></row>'
    assert [each.text for each in read_sources(rewritten("a.xlsx", lambda xml: xml.replace(end, far + end)))[0]] == [A]
    flood = b"<row>" + b"<c/>" * 400_000 + b"</row>"
    assert "elements" in read_sources(rewritten("a.xlsx", lambda xml: xml.replace(end, flood + end)))[1][0].reason


def test_parquet_is_read_with_its_types():
    moments = pyarrow.array([1709632800_000000001, None], pyarrow.timestamp("ns", "UTC"))
    columns = {"id": [7, 8], "date": moments, "fields": [{"body": A}, {"body": B}], "photo": [bytes(range(9))] * 2}
    pyarrow.parquet.write_table(pyarrow.table(columns), "a.parquet")
    (first, second), failures = read_sources("a.parquet")
    assert (first.id, first.text, first.date.hour, first.metadata) == ("7", A, 10, {})
    assert (second.text, second.date, failures) == (B, None, [])


def test_parquet_that_repeats_a_long_text_is_stopped(monkeypatch):
    monkeypatch.setattr("eventgraph.documents.limits._ANY_ARCHIVE_BYTES", 0)
    pyarrow.parquet.write_table(pyarrow.table({"text": [A * 100] * 1000}), "a.parquet")
    documents, (failure,) = read_sources("a.parquet")
    assert (len(documents) < 1000, "read no further" in failure.reason) == (True, True)


def test_parquet_without_its_extra_says_how_to_get_it(monkeypatch):
    pyarrow.parquet.write_table(pyarrow.table({"text": [A]}), "a.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "eventgraph[parquet]" in read_sources("a.parquet")[1][0].reason


@pytest.mark.parametrize(
    "text",
    [
        "<ul><li>Police arrested two men in Mozambi… [+23 chars]",
        "<p>Police arrested two men in</p><aside>Related: Bomb kills ten</aside><figcaption>A riot</figcaption>",
    ],
)
def test_an_api_s_markup_gives_only_the_article(text):
    Path("a.json").write_text(json.dumps({"content": text}))
    assert read_sources("a.json")[0][0].text == "Police arrested two men in"


def test_mysql_s_empty_date_and_the_end_mark_of_windows_are_no_values():
    Path("a.csv").write_text("text,date\nPolice arrested the mayor.,0000-00-00\n\x1a")
    (document,), failures = read_sources("a.csv")
    assert (document.date, failures) == (None, [])
