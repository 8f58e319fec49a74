from eventgraph import Document, Note
from eventgraph.documents.notes import note_lines, with_notes_gathered


def test_a_cause_that_recurs_in_a_file_takes_one_line():
    document = Document("Rain fell.")
    notes = [Note("a.csv", "no text", (str(row),)) for row in range(2, 10_002)]
    first, note = with_notes_gathered([*notes, document])
    assert (first, str(note)) == (document, "a.csv:2, 3, 4, 5, 6 and 9,995 more: no text")


def test_a_cause_that_recurs_in_many_files_does_not_hide_another():
    lines = list(note_lines([*(Note(f"{at}.txt", "no date") for at in range(5000)), Note("a.jpg", "a picture")]))
    assert lines[9:] == ["Note: 9.txt: no date", "Note: 4,990 more file(s): no date", "Note: a.jpg: a picture"]
