import re
import shlex
import shutil
import subprocess
import sys

import pytest
import typer
from helpers import CORPUS, ROOT, run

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


def test_the_readmes_query_prints_what_it_shows(corpus_file):
    command, shown = re.search(
        r"\$ \S*eventgraph (query .*?')\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL
    ).groups()
    assert run(*shlex.split(command), "--db", corpus_file.db).stdout == shown


def test_the_python_example_runs():
    shutil.copytree(CORPUS, "corpus")
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert "Killing asserted" in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(",", "").replace(" ", "-") for heading in headings]
