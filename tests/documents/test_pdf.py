import textwrap
import zlib
from pathlib import Path

import pytest
from fpdf import FPDF
from helpers import read_notes, read_sources
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from eventgraph.documents.pdf.hyphens import running_text

PARAGRAPHS = [
    "Late on Monday armed rebels attacked Port Lenna and killed Viktor Sandel, the mayor, according to Defence "
    "Minister Anna Berg. She spoke in Dorvan on Tuesday.",
    "The government then sent more of its troops to the north and closed the main road until further notice, and the "
    "United Nations World Food Programme said that the harbour would stay shut for the rest of the week.",
]
SCAN = b"q 612 0 0 792 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd\nEI Q\n"


def save(*contents, page=b"", stream=b"", figures=()):
    """A PDF whose pages have these contents. Its figures are named /X0, /X1 and so on."""
    first_page = 3 + len(figures)
    named = b"".join(b"/X%d %d 0 R" % (at, 3 + at) for at in range(len(figures)))
    kids = b" ".join(b"%d 0 R" % (first_page + 2 * at) for at in range(len(contents)))
    resources = b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<<%s>>>>" % named
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/MediaBox[0 0 612 792]%s>>" % (kids, resources),
    ]
    packed = b"<</Length %d%s>>\nstream\n%s\nendstream"
    objects += [packed % (len(each), b"/Subtype/Form/BBox[0 0 9 9]", each) for each in figures]
    for content in contents:
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R%s>>" % (len(objects) + 2, page))
        objects.append(packed % (len(content), stream, content))
    body, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    Path("a.pdf").write_bytes(body + table + b"trailer\n<</Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % len(body))


def lines(texts, x=72, y=700, size=10):
    return b"".join(
        b"BT /F %d Tf %d %d Td (%s) Tj ET\n" % (size, x, y - 12 * at, text.encode()) for at, text in enumerate(texts)
    )


def paragraphs():
    (document,), _ = read_sources("a.pdf")
    return document.text.split("\n\n")


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.integers(40, 180), min_size=2, max_size=2), st.sampled_from("LJ"), st.sampled_from([4.5, 6, 8]))
def test_paragraphs_are_whole_whatever_their_width(widths, align, spacing):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times", size=11)
    for width, text in zip(widths, PARAGRAPHS, strict=True):
        pdf.multi_cell(width, spacing, text, align=align, new_x="LMARGIN")
        pdf.ln(4)
    pdf.output("a.pdf")
    assert paragraphs() == PARAGRAPHS


@pytest.mark.parametrize("turn", [b"1 0 0 1 0 0", b"0 1 -1 0 792 0", b"-1 0 0 -1 612 792", b"0 -1 1 0 0 612"])
@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_turned_page_is_read(turn, rotate):
    save(turn + b" cm " + lines(textwrap.wrap(PARAGRAPHS[0], 50), y=500), page=b"/Rotate %d" % rotate)
    assert paragraphs() == PARAGRAPHS[:1]


def test_columns_that_are_drawn_row_by_row():
    left, right = (textwrap.wrap(each, 40) for each in PARAGRAPHS)
    rows = [
        lines(left[at : at + 1], y=700 - 12 * at) + lines(right[at : at + 1], 320, 700 - 12 * at) for at in range(9)
    ]
    save(b"".join(rows) + lines(["Rebels attack port"], y=750, size=20))
    assert paragraphs() == ["Rebels attack port", *PARAGRAPHS]


@pytest.mark.parametrize(("initial", "rest"), [("A", "rmed men"), ("A", " crowd"), ("M", "en")])
def test_a_large_initial_joins_its_word(initial, rest):
    text = lines([f"{rest.strip()} attacked the harbour", "on Monday and fled."], 95)
    save(text + lines([initial], y=688, size=28))
    assert paragraphs() == [f"{initial}{rest} attacked the harbour on Monday and fled."]


def test_a_paragraph_goes_on_past_a_footnote_and_running_heads():
    wrapped = textwrap.wrap(PARAGRAPHS[1], 40)
    feet = [lines([f"Varel Post, printed 10:30, sheet {number}"], y=30, size=8) for number in (1, 2)]
    save(lines(wrapped[:3], y=200) + lines(["1 A note."], y=120, size=7) + feet[0], lines(wrapped[3:]) + feet[1])
    assert paragraphs() == [PARAGRAPHS[1], "1 A note."]


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("in the in-|tervention", "in the intervention"),
        ("a well-|known state-|run ﬁrm, up-|held", "a well-known state-run firm, upheld"),
        ("anti-|Serb 12-|hour GOVERN-|MENT", "anti-Serb 12-hour GOVERNMENT"),
        ("a co-op, a co-|op", "a co-op, a co-op"),
        ("of\u00ad|fice—|shut -|now", "office—shut - now"),
    ],
)
def test_hyphens_and_ligatures_are_mended(printed, text):
    assert running_text([printed.split("|")]) == [text]


def test_scanned_pages_are_named():
    save(lines(["Police arrested two men."]), SCAN, b"", SCAN)
    assert paragraphs() == ["Police arrested two men."]
    assert any(note.startswith("a.pdf:page 2, page 4: ") and "scanned" in note for note in read_notes("a.pdf"))


def test_a_stamp_does_not_make_a_scan_a_text():
    save(SCAN + lines(["Reproduced with permission of the owner."], y=20))
    assert "scanned" in read_sources("a.pdf")[1][0].reason


def test_a_damaged_page_is_named():
    whole = zlib.compress(lines(["Police arrested two men."]))
    save(whole, whole[:20], stream=b"/Filter/FlateDecode")
    assert any(note.startswith("a.pdf:page 2: it is damaged") for note in read_notes("a.pdf"))


@pytest.mark.parametrize("kind", ["spaces", "letters", "figures", "instructions"])
def test_a_small_file_that_asks_for_much_is_refused(kind):
    if kind == "spaces":
        save(zlib.compress(zlib.compress(b" " * 10**7)), stream=b"/Filter[/FlateDecode/FlateDecode]")
    elif kind == "letters":
        save(zlib.compress(lines(["word " * 50_000])), stream=b"/Filter/FlateDecode")
    elif kind == "instructions":
        save(zlib.compress(b"0q" * 490_000), stream=b"/Filter/FlateDecode")
    else:
        save(b"/X0 Do", figures=[b"/X%d Do " % (at + 1) * 10 for at in range(9)])
    assert "limit" in read_sources("a.pdf")[1][0].reason


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("naacl06-shinyama.pdf", "a set of articles that talk about"),
        ("federal-register-2020-17221.pdf", "from Soekarno-Hatta International"),
    ],
)
def test_real_files(data, name, words):
    assert words in read_sources(data / "real-files" / name)[0][0].text
