import zipfile
from pathlib import Path

import pytest
from helpers import read_notes, read_sources

SCHEMAS = "http://schemas.openxmlformats.org"
NAMESPACES = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="urn:r" xmlns:mc="urn:mc"'


def save_word(body, **parts):
    """Each part is given by the kind of its link, as a name and a content."""
    links = "".join(f'<Relationship Id="{kind}" Type="a/{kind}" Target="{name}"/>' for kind, (name, _) in parts.items())
    with zipfile.ZipFile("a.docx", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("word/document.xml", f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>")
        package.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, content in parts.values():
            package.writestr(f"word/{name}", content)


def text_of(name):
    (document,), _ = read_sources(name)
    return document.text


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def field(code, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{each}"/></w:r>' for each in ("begin", "separate", "end"))
    return begin + code + separate + result + end


@pytest.mark.parametrize(
    "middle",
    [
        f'<w:fldSimple w:instr="HYPERLINK x">{run("the mayor")}</w:fldSimple>',
        field("<w:r><w:instrText>IF</w:instrText></w:r>" + field("", run("inner")), run("the mayor")),
        f'<w:dir w:val="ltr"><w:sdt><w:sdtContent>{run("the mayor")}</w:sdtContent></w:sdt></w:dir>',
        run("not ", "<w:vanish/>") + run("the mayor", '<w:vanish w:val="0"/>'),
        run("not ", '<w:rStyle w:val="Secret"/>') + run("the mayor"),
        f"<w:del><w:r><w:delText>a clerk</w:delText></w:r></w:del><w:ins>{run('the mayor')}</w:ins>",
        run("the") + "<w:r><w:tab/><w:t>may</w:t><w:softHyphen/><w:t>or</w:t></w:r>",
    ],
    ids=["simple field", "nested field", "wrappers", "hidden", "hidden style", "tracked", "tab"],
)
def test_a_word_file_reads_as_word_shows_it(middle):
    styles = f'<w:styles {NAMESPACES}><w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>'
    save_word(f"<w:p>{run('Police arrested ')}{middle}{run(' today.')}</w:p>", styles=("styles.xml", styles))
    assert text_of("a.docx") == "Police arrested the mayor today."


@pytest.mark.parametrize("mark", ['<w:br w:type="page"/>', '<w:br w:type="column"/>', "<w:cr/>", "<w:br/>"])
def test_a_break_parts_words(mark):
    save_word(f"<w:p><w:r><w:t>They held the mayor</w:t>{mark}<w:t>Rebels fled.</w:t></w:r></w:p>")
    assert [line for line in text_of("a.docx").split("\n") if line] == ["They held the mayor", "Rebels fled."]


def test_a_text_box_and_a_footnote_come_once_after_their_paragraph():
    box = f"<w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent>"
    twice = f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
    notes = f"<w:footnotes {NAMESPACES}><w:footnote><w:p>{run('At the foot.')}</w:p></w:footnote></w:footnotes>"
    save_word(f"<w:p>{run('Rain ')}{twice}{run('fell.')}</w:p>", footnotes=("footnotes.xml", notes))
    assert text_of("a.docx") == "Rain fell.\n\nIn a box.\n\nAt the foot."


def test_an_embedded_file_is_read_or_named():
    save_word('<w:altChunk r:id="aFChunk"/>', aFChunk=("a.html", "<p>Rain fell.</p>"))
    assert text_of("a.docx") == "Rain fell."
    save_word(f'<w:p>{run("Snow fell.")}</w:p><w:altChunk r:id="aFChunk"/>', aFChunk=("a.rtf", r"{\rtf1 Rain}"))
    assert any("embedded" in note for note in read_notes("a.docx"))


def test_a_word_file_of_pictures_or_of_endless_paragraphs_is_refused():
    save_word("<w:p/>", image=("page.png", ""))
    assert "scanned" in read_sources("a.docx")[1][0].reason
    save_word("<w:p/>" * 1_000_000)
    assert "limit" in read_sources("a.docx")[1][0].reason


@pytest.mark.parametrize(
    "front",
    [
        '---\ndate: 2024-03-05 # published\ntitle: >-\n  Storm:\n  ten dead\ntags:\n- a\n- "b"\n---',
        "---\ntitle: Storm: ten dead\ndate: March 5, 2024\ntags: a; b\n---",
        '+++\ntitle = "Storm: ten dead"\ndate = 2024-03-05\ntags = ["a", "b"]\n+++',
    ],
)
def test_front_matter(front):
    Path("a.md").write_text(f"{front}\nA storm killed ~~nine~~ ten\npeople.\n")
    (document,), _ = read_sources("a.md")
    assert (document.title, document.iso_date, document.metadata) == ("Storm: ten dead", "2024-03-05", {"tags": "a; b"})
    assert document.text == "A storm killed ten people."


def test_deep_markdown_is_read_or_refused():
    Path("a.md").write_text("> " * 30 + "Rain fell.")
    assert text_of("a.md") == "Rain fell."
    Path("a.md").write_text("> " * 300 + "Rain fell.")
    assert "nested too deeply" in read_sources("a.md")[1][0].reason


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("Updated June 1, 2025\nPublished March 5, 2024", "2024-03-05"),
        ("By Anna Berg | March 5, 2024 | Updated June 1, 2025", "2024-03-05"),
        ("March 5-6, 2024", None),
        ("The law was published on March 5, 2024", None),
        ("Report issued March 5, 2024, finds fault with the police", None),
    ],
)
def test_a_date_line(head, date):
    Path("a.txt").write_text(f"Storm hits coast\n{head}\n\nA storm killed ten people.\n")
    assert read_sources("a.txt")[0][0].iso_date == date
