from pathlib import Path

import pytest
from helpers import read_sources

A = "Police arrested a clerk on Monday."


def read(text):
    Path("a.txt").write_text(text)
    return read_sources("a.txt")


@pytest.mark.parametrize(
    "text",
    [
        f"title: Held\ndate: 2024-03-05\ntext: {A}",
        f"---\nTitle: Held\nBody: |\n  {A}\n",
        f"# news\narticles:\n  - title: Held\n    text: {A}\n",
        f"- title: Held\n  text: {A}\n" * 1000,
        "name: news\nport: 80\ndebug: true\n",
    ],
    ids=["record", "block", "nested", "long list", "settings"],
)
def test_yaml_in_a_text_file_is_refused_by_name(text):
    documents, (failure,) = read(text)
    assert (documents, "it is YAML" in failure.reason) == ([], True)


@pytest.mark.parametrize(
    "text",
    [
        f"Q: What happened?\nA: {A}\n",
        f"q: What happened?\na: {A}\n",
        f"reporter: What happened?\nmayor: {A}\n",
        f"Title: Held\nDate: 2024-03-05\nText: {A}\n",
        f"title: Held\ndate: 2024-03-05\nsource: Post\n\n{A}\n",
        f"title: Held\ndate: 2024-03-05\nsource: Post\n\n    {A}\n",
        f"---\ntitle: Held\nauthor:\n  name: Berg\n  desk: Crime\n---\nQ: What happened?\nA: {A}\n",
    ],
)
def test_an_interview_or_an_article_with_header_lines_is_read(text):
    (document,), failures = read(text)
    assert (A in document.text, failures) == (True, [])
