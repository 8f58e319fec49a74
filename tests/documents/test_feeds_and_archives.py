"""Feeds, crawls and packed files, and telling any file's format."""

import io
import stat
import zipfile
from compression import bz2, gzip, lzma, zstd
from datetime import date
from pathlib import Path

import pytest
from fpdf import FPDF
from helpers import read_notes, read_sources
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

A = "Police arrested José Muñoz in the town of Varel on Monday, the prosecutor said at a briefing in the capital."
URL = "https://news.example/a"
RSS = f"""<?xml version="1.0"?><rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Harbour Post</title><item><title>Held &amp; freed</title><link>{URL}</link><description>A teaser.</description>
<pubDate>Tue, 05 Mar 2024 22:30:00 -0500</pubDate><content:encoded><![CDATA[<p>{A}</p>]]></content:encoded></item>
</channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Harbour Post</title><entry><title>Held &amp; freed</title>
<link href="{URL}"/><updated>2025-01-01T00:00:00Z</updated><published>2024-03-05T22:30:00-05:00</published>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>{A}</p></div></content></entry></feed>"""
RDF = f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Harbour Post</title></channel><item><link>{URL}</link>
<title>Held &amp; freed</title><dc:date>2024-03-05T22:30:00-05:00</dc:date><description>{A}</description></item>
</rdf:RDF>"""
PAGE = f"""<html><head><meta property="article:published_time" content="2024-03-05"></head>
<body><article><p>{A}</p></article></body></html>"""


def read(name, content, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_sources(name, **options)


@pytest.mark.parametrize("name", ["a.rss", "a.xml", "a.txt", "feed"])
@pytest.mark.parametrize("feed", [RSS, ATOM, RDF], ids=["RSS", "Atom", "RSS 1"])
def test_a_feed_gives_its_entries(feed, name):
    (document,), failures = read(name, feed, columns={"text": "meant for a table"})
    assert (document.text, document.title, document.url, failures) == (A, "Held & freed", URL, [])
    assert (f"{document.date:%F %R}", document.metadata["source"]) == ("2024-03-05 22:30", "Harbour Post")


def test_a_feed_is_read_in_the_encoding_that_it_declares_and_past_a_stray_byte():
    polish = RSS.replace("?>", ' encoding="iso-8859-2"?>').replace("José Muñoz", "Łukasz Wójcik")
    assert "Łukasz Wójcik" in read("a.rss", polish.encode("iso-8859-2"))[0][0].text
    assert read("a.rss", RSS.encode().replace(b"teaser", b"caf\xe9"))[0][0].text == A


def test_a_bare_ampersand_in_a_feed_is_text():
    assert read("a.rss", RSS.replace("Held &amp; freed", "AT&T sued"))[0][0].title == "AT&T sued"


@pytest.mark.parametrize("saved_as", ["iso-8859-2", "utf-8"])
def test_a_page_is_read_in_the_encoding_that_it_declares_unless_it_was_saved_again(saved_as):
    page = PAGE.replace("<head>", '<head><meta charset="iso-8859-2">').replace("José Muñoz", "Łukasz Wójcik")
    assert "Łukasz Wójcik" in read("a.html", page.encode(saved_as))[0][0].text


@pytest.mark.parametrize("name", ["a.pdf", "a.csv", "a.xls"])
def test_a_page_saved_in_place_of_a_download_is_refused(name):
    assert "failed download" in read(name, PAGE)[1][0].reason


def test_a_feed_that_is_cut_off_is_noted_and_one_with_a_long_entity_refused():
    assert read("a.rss", RSS.removesuffix("</channel></rss>"))[0][0].text == A
    assert "cut off" in read_notes("a.rss")[0]
    assert "entity" in read("a.rss", RSS.replace("?>", f'?><!DOCTYPE rss [<!ENTITY a "{"a" * 500}">]>'))[1][0].reason


@pytest.mark.parametrize(
    ("name", "count"),
    [("guardian.rss", 55), ("feedburner.atom", 25), ("content-encoded.rss", 7), ("guardian-item-content.json", 1)],
)
def test_real_feeds_give_dated_articles_without_markup(data, name, count):
    documents, failures = read_sources(data / "real-files" / name)
    assert (len(documents), failures) == (count, [])
    assert all(each.date and each.title and each.url and "</p>" not in each.text for each in documents)


def crawl(*responses, is_packed=False):
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=is_packed)
    writer.write_record(writer.create_warcinfo_record("a.warc", {"software": "a crawler"}))
    for url, status, headers, content in responses:
        http = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(content), len(content), http_headers=http)
        )
    return file.getvalue()


HTML = {"Content-Type": "text/html"}


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_a_crawl_gives_its_pages_and_notes_the_rest(name):
    polish = PAGE.replace("José Muñoz", "Łukasz Wójcik").encode("iso-8859-2")
    content = crawl(
        (URL, "200 OK", HTML | {"Content-Encoding": "gzip"}, gzip.compress(PAGE.encode())),
        (f"{URL}/gone", "404 Not Found", HTML, PAGE.encode()),
        (f"{URL}.png", "200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
        (f"{URL}/menu", "200 OK", HTML, b"<html><body><script>load()</script></body></html>"),
        (f"{URL}2", "200 OK", {"Content-Type": "text/html; charset=ISO-8859-2"}, polish),
        is_packed=name.endswith(".gz"),
    )
    (first, second), (failure,) = read(name, content)
    assert (first.text, first.id, first.url, first.date.date()) == (A, URL, URL, date(2024, 3, 5))
    assert ("Łukasz" in second.text, failure.where) == (True, f"{name}:{URL}/menu")
    assert [note.split(": ")[0] for note in read_notes(name)] == [f"{name}:{URL}/gone", f"{name}:{URL}.png"]


def test_a_pdf_in_a_crawl_is_read_and_a_broken_one_costs_no_other():
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times", size=11)
    pdf.multi_cell(120, 5, A)
    kind = {"Content-Type": "application/pdf"}
    content = crawl((f"{URL}0", "200 OK", kind, b"%PDF-1.4\n"), (URL, "200 OK", kind, bytes(pdf.output())))
    (document,), (failure,) = read("a.warc", content)
    assert (document.text, document.url, failure.where) == (A, URL, f"a.warc:{URL}0")


@pytest.mark.parametrize("name", ["a.wet", "a.warc.wet.gz"])
def test_a_wet_file_gives_its_texts(name):
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=name.endswith(".gz"))
    texts = {URL: f"Mayor held\nMarch 5, 2024\n{A}", f"{URL}2": A}
    for url, text in texts.items():
        content = text.encode()
        writer.write_record(
            writer.create_warc_record(
                url, "conversion", io.BytesIO(content), len(content), warc_content_type="text/plain"
            )
        )
    documents, failures = read(name, file.getvalue())
    assert ({each.id: each.text for each in documents}, failures) == (texts, [])
    assert [each.date and each.date.date() for each in documents] == [date(2024, 3, 5), None]


def test_a_crawl_that_is_cut_off_keeps_only_its_whole_pages():
    content = crawl(*[(f"{URL}{at}", "200 OK", HTML, PAGE.encode()) for at in range(2)])
    documents, failures = read("a.warc", content[:-60])
    assert ([each.url for each in documents], "cut off" in failures[-1].reason) == ([f"{URL}0"], True)


def test_the_day_of_a_crawl_is_not_a_page_s_date():
    (document,), _ = read("a.warc", crawl((URL, "200 OK", HTML, PAGE.replace("2024-03-05", "").encode())))
    assert (document.date, "crawled" in document.metadata) == (None, True)


@pytest.mark.parametrize(("extension", "module"), [("gz", gzip), ("zst", zstd), ("bz2", bz2), ("xz", lzma)])
def test_a_packed_file_is_read_and_a_cut_one_refused(extension, module):
    packed = module.compress(f'text\n"{A}"\n'.encode())
    assert [(each.text, each.id) for each in read(f"a.csv.{extension}", packed)[0]] == [(A, "a.csv:2")]
    documents, (failure,) = read(f"a.csv.{extension}", packed[:-5])
    assert (documents, "broken" in failure.reason) == ([], True)


def test_a_zip_s_names_are_utf_8_and_its_links_are_passed_over():
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("caf__.txt", A)
        archive.writestr(link, "../other.txt")
    documents, failures = read("a.zip", Path("a.zip").read_bytes().replace(b"caf__", "café".encode()))
    assert ([each.id for each in documents], failures) == (["café.txt"], [])
    assert "a.zip/link.txt: it is a link, and was passed over" in read_notes("a.zip")


@pytest.mark.parametrize("name", ["a", "a.txt", "a.csv", "a.html", "a.doc"])
@pytest.mark.parametrize(
    ("form", "content"),
    [
        ("mail", f"From a@example.org Tue Jun 11 08:00:00 2024\nFrom: a@example.org\nSubject: News\n\n{A}"),
        ("mail", f"Received: by example.org;\n\tTue, 11 Jun 2024\nMessage-ID: <1@example.org>\n\n{A}"),
        ("mail", f"From: Anna Berg\nSent: Tuesday, March 5, 2024 10:00 AM\nTo: Karl Weber\n\n{A}"),
        ("ProQuest", f"{'_' * 60}\n\nMayor held\n\nFull text: {A}\n"),
        ("XML", f'<?xml version="1.0"?>\n<!-- wire -->\n<nitf><body><p>{A}</p></body></nitf>'),
        ("RTF", rf"{{\rtf1\ansi {A}}}"),
        ("LaTeX", f"% draft\n\\documentclass{{article}}\n{A}"),
        ("subtitles", f"1\n00:00:01,000 --> 00:00:04,000\n{A}"),
        ("Office", b"\xd0\xcf\x11\xe0" + A.encode()),
    ],
)
def test_another_format_is_refused_by_name_whatever_its_extension(form, content, name):
    documents, (failure,) = read(name, content)
    assert (documents, form in failure.reason.partition(", and eventgraph")[0]) == ([], True)


def test_xml_needs_no_declaration_to_be_refused():
    assert "XML" in read("a.txt", f"<DOC>\n<TEXT>{A}</TEXT>\n</DOC>")[1][0].reason


@pytest.mark.parametrize(
    "text",
    [
        f"<IBM> rose 5 pct.\n{A}",
        f"From: Harbour Post\nSubject: crime\n\n{A}",
        f"Body, found in the river, is named\nPolice, too, are puzzled\n\n{A}",
        f"Story; a life\nBy A. Berg; Varel\n\n{A}",
        f"\t{A}\n\t{A}\n\t{A}",
        f"Headline:\tHeld\nByline:\tA. Berg\n\n{A}",
        f"{A} {A}\n\nTeam\tWon\tLost\nVarel\t3\t1\n",
        f"Poll results\nTeam\tWon\tLost\nVarel\t3\t1\n\n{A}\n\n{A}\n",
        f"The files began with %PDF-1.4 and were fakes. {A}",
    ],
)
def test_prose_is_not_taken_for_another_format(text):
    documents, failures = read("a.txt", text)
    assert ([each.text for each in documents], failures) == ([text], [])


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_tab_delimited_text_from_excel_is_a_table(encoding):
    (document,), _ = read("a.txt", f'Title\tDate\tText\r\nHeld\t3/25/2024\t"{A}\nRain fell."\r\n'.encode(encoding))
    assert (document.text, document.date.date()) == (f"{A}\nRain fell.", date(2024, 3, 25))
    assert "--text-column" in read("a.txt", f"Nr\tTag\tWortlaut\n1\t2024-03-05\t{A}\n".encode(encoding))[1][0].reason


def test_a_pdf_is_known_after_a_stray_line():
    assert "pdf" in read("a.0412", b"\n%PDF-1.4\nnothing more")[1][0].reason.lower()


def test_a_stray_byte_garbles_nothing_even_on_its_own_line():
    assert read("a.txt", A.encode() + b" The caf\xe9 closed.")[0][0].text == f"{A} The café closed."


def test_photos_and_empty_files_are_notes():
    Path("news").mkdir()
    files = {"a.txt": A.encode(), "b.jpg": b"\xff\xd8\xff\xe0", "c": b"\x89PNG\r\n", "d.txt": b"\n", "e.csv": b"text\n"}
    for name, content in files.items():
        Path("news", name).write_bytes(content)
    assert [len(found) for found in read_sources("news")] == [1, 0]
    causes = ["no date", "picture", "picture", "no text", "no articles"]
    assert [cause in note for cause, note in zip(causes, read_notes("news"), strict=True)] == [True] * 5
