from datetime import datetime
from pathlib import Path

import pytest
from helpers import read_sources, write_jsonl

from eventgraph.errors import InputError

STORY = "Café owners protest\nMarch 5, 2024\n\nThe “Zoë” café closed on Monday.\n"


def read(name, content, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_sources(name, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_article_reads_the_same_however_it_is_saved(encoding, line_end):
    (document,), _ = read("a.txt", STORY.replace("\n", line_end).encode(encoding))
    assert (document.text, document.title, document.date) == (STORY, "Café owners protest", datetime(2024, 3, 5))


@pytest.mark.parametrize(
    "content",
    [
        'date,text\n2024-03-25,"One, two."\n',
        "Published At;Body\n25.03.2024;One, two.\n",
        'News export\n\nTEXT,Date\n"One, two.",03/25/2024\n,\n',
        "date\ttext\n25 March 2024\tOne, two.\n",
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(content):
    (document,), failures = read("a.csv", content)
    assert (document.text, document.date, failures) == ("One, two.", datetime(2024, 3, 25), [])


def test_an_ambiguous_date_is_settled_by_its_column_or_by_the_option():
    assert "--date-order" in read("a.csv", "date,text\n03/04/2024,A.\n")[1][0].reason
    assert read("a.csv", "date,text\n03/04/2024,A.\n", date_order="month-first")[0][0].date == datetime(2024, 3, 4)
    assert read("a.csv", "date,text\n03/04/2024,A.\n25/04/2024,B.\n")[0][0].date == datetime(2024, 4, 3)


def test_a_bad_record_is_named_and_the_rest_are_read():
    documents, failures = read("a.jsonl", '{"text": "A."}\n{"text": \n[1]\n{"title": "x"}\n{"text": "B."}\n')
    assert [document.text for document in documents] == ["A.", "B."]
    assert [failure.where for failure in failures] == ["a.jsonl:2", "a.jsonl:3", "a.jsonl:4"]


def test_a_row_with_too_many_or_too_few_cells_is_a_failure():
    documents, failures = read("a.csv", "id,text,url\n1,A.\n2\n3,B, and,C.\n")
    assert ([each.text for each in documents], [each.where for each in failures]) == (["A."], ["a.csv:3", "a.csv:4"])


def test_a_binary_file_is_a_failure():
    assert "not text" in read("a.txt", bytes(range(256)))[1][0].reason


def test_a_very_long_cell_is_read_whole():
    assert len(read("a.csv", "text\n" + "word " * 100_000)[0][0].text) == 500_000


def test_a_folder_is_read_without_its_readme_and_hidden_files():
    Path("news/deep").mkdir(parents=True)
    for name in ("news/README.txt", "news/.a.txt", "news/deep/b.TXT"):
        Path(name).write_text(name)
    write_jsonl("news/c.jsonl", {"text": "c"})
    assert [document.text for document in read_sources(["news", "news/c.jsonl"])[0]] == ["c", "news/deep/b.TXT"]


@pytest.mark.parametrize("path", ["missing", ""])
def test_a_missing_path_is_an_error(path):
    with pytest.raises(InputError, match="no file or folder"):
        read_sources(path)
