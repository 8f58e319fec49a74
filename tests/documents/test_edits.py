from dataclasses import replace

import pytest

from eventgraph import Document
from eventgraph.documents.alignment import moved_span
from eventgraph.documents.edits import is_edit

TEXT = "Police arrested Karl Weber in Bonn on Monday, a spokesman said. Officers seized 12 cars and 300 files."
ONLINE = Document(TEXT, url="https://example.org/news/1", date="2024-03-05")
ROW = Document(TEXT, id="export.csv:2", path="/news/export.csv", date="2024-03-05")


def changed(document, old="", new="", **fields):
    return replace(document, **{"text": document.text.replace(old, new), **fields})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ONLINE, changed(ONLINE, "12", "14", date="2024-03-06")),
        (ONLINE, changed(ONLINE, "Karl Weber", "Kurt Wagner")),
        (ONLINE, changed(ONLINE, "Weber", "Webber", date="2024-06-01")),
        (ONLINE, changed(ONLINE, text=TEXT + " Anna Roth, his lawyer in Kiel, denied all 40 charges at length." * 5)),
        (ONLINE, changed(ONLINE, ", a spokesman said")),
        (ROW, changed(ROW, "12", "14")),
    ],
)
def test_what_is_an_edit(old, new):
    assert is_edit(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ONLINE, changed(ONLINE, text="Page not found")),
        (ONLINE, changed(ONLINE, text="")),
        (ONLINE, changed(ONLINE, text="Police arrested Karl Weber in Bonn... Subscribe to read on.")),
        (ONLINE, changed(ONLINE, "12 cars and 300 files.", "... Sign in")),
        (ONLINE, changed(ONLINE, "arrested Karl Weber", "shot Kurt Wagner")),
        (ONLINE, changed(ONLINE, "cars and 300 files", "guns and 300 bullets", date="2024-09-01")),
        (ONLINE, changed(ONLINE, "Karl Weber in Bonn", "Anna Roth in Kiel")),
        (ONLINE, changed(ONLINE, "Monday", "Tuesday", date="2024-03-06")),
        (ONLINE, changed(ONLINE, "12 cars and 300", "7 cars and 41", date="2024-03-06")),
        (ONLINE, changed(ONLINE, "12", "14", date="2024-04-05")),
        (ONLINE, changed(ONLINE, "12", "14", url="https://example.org/news/2")),
        (ROW, changed(ROW, "Karl Weber", "Anna Roth")),
        (ROW, changed(ROW, "12", "14", date="2024-03-06")),
    ],
)
def test_what_is_no_edit(old, new):
    assert not is_edit(old, new)


@pytest.mark.parametrize(
    ("new", "context"),
    [
        ("Update. Rebels killed two guards. A bomb killed nine miners.", "bomb killed"),
        ("A bomb killed eleven miners. Rebels killed two guards.", "bomb killed"),
        ("Floods killed a farmer. Rebels killed two guards. A large bomb\nkilled nine miners.", "bomb\nkilled"),
        ("Rebels killed two guards.", None),
        ("Rebels killed two guards. Floods killed livestock.", None),
    ],
)
def test_a_word_is_found_in_an_edited_text(new, context):
    old = "Rebels killed two guards. A bomb killed nine miners."
    start = old.rindex("killed")
    end = context and new.index(context) + len(context)
    assert moved_span(old, new, start, start + 6) == (context and (end - 6, end))
