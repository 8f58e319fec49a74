import pkgutil
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import typer
from helpers import CORPUS, ROOT, blocks, run

from eventgraph.analysis.library import named_queries
from eventgraph.cli.app import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("commands.md", "analysis.md"))


def test_every_command_option_and_named_query_is_documented():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"## eventgraph {name}\n" in COMMANDS
        for parameter in command.params:
            spellings = [each for each in (*parameter.opts, *parameter.secondary_opts) if each.startswith("--")]
            assert not spellings or any(spelling in COMMANDS for spelling in spellings)
    assert all(f"| `{name}` |" in COMMANDS for name in named_queries())


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_the_commands_run_and_print_what_is_shown(page, corpus_file):
    shutil.copy(corpus_file.db, "eventgraph.db")
    shutil.copytree(CORPUS, "corpus")
    shutil.copytree(ROOT / "docs" / "examples", "docs/examples")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ \S*eventgraph ((?:[^'\n]|'[^']*')*)\n((?:[^$].*\n)*)", block, re.M):
            done = run(*shlex.split(command, comments=True))
            assert done.returncode == 0, done.stderr
            assert done.stdout == shown or not shown


def test_the_queries_find_something(corpus_file):
    queries = [query for page in PAGES for query in blocks(page, "sparql")]
    assert queries
    assert all(any(term.value for row in corpus_file.query(query) for term in row) for query in queries)


def test_the_architectures_files_exist():
    paths = re.findall(r"`(\w+/[\w/]+\.\w+)`", (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"))
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / "eventgraph" / path).is_file()] == []


def test_the_functions_that_a_sentence_passes_exist():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\| `([\w/]+)\.py` \| `([^|]+)` \|", page, re.MULTILINE)
    assert len(steps) > 15
    for path, names in steps:
        for name in names.split("`, `"):
            assert callable(pkgutil.resolve_name(f"eventgraph.{path.replace('/', '.')}:{name}"))


@pytest.mark.slow
def test_the_python_example_runs():
    shutil.copytree(CORPUS, "corpus")
    (code,) = blocks(ROOT / "docs" / "python.md", "python")
    assert "Killing asserted" in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(",", "").replace(" ", "-") for heading in headings]
