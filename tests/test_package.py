import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CORPUS, ROOT, run_process

PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", "installed"]


def wheel():
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT], check=True)
    return next(Path("dist").glob("*.whl"))


def git_url():
    """A repository of the files as they are now, committed or not."""
    subprocess.run(["git", "init", "--quiet", "repository"], check=True)
    git = ["git", "--git-dir=repository/.git", f"--work-tree={ROOT}", "-c", "user.name=test", "-c", "user.email=test"]
    subprocess.run([*git, "add", "--all"], check=True)
    subprocess.run([*git, "commit", "--quiet", "--message", "All files"], check=True)
    return f"git+{Path('repository').absolute().as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_holds_all_that_it_needs(source):
    subprocess.run([*PIP, source()], check=True)
    environment = os.environ | {"PYTHONPATH": str(Path("installed").absolute())}
    script = "import eventgraph.resources as r; print(r.ONTOLOGY.resolve())"
    assert "installed" in subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert run_process("ingest", CORPUS, env=environment).stdout.startswith("12 added")
    assert "Government jets" in run_process("query", "attacks", env=environment).stdout
    assert "Conflict.Attack" in run_process("schema", "Attack", env=environment).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "unwanted"),
    [
        ("extract_text('Police arrested him.')", {"torch", "nltk", "sklearn", "sqlalchemy", "rdflib"}),
        ("query('attacks')", {"onnxruntime", "alembic", "owlready2", "nltk"}),
    ],
)
def test_a_job_imports_only_what_it_needs(corpus_file, call, unwanted):
    script = f"import sys, eventgraph; eventgraph.EventGraph(sys.argv[1]).{call}; print(*sys.modules)"
    assert not unwanted & set(
        subprocess.check_output([sys.executable, "-c", script, corpus_file.db], text=True).split()
    )


def test_onnx_runtimes_telemetry_is_off():
    """Where it is on, it keeps a device id and a queue of reports in the user's cache."""
    Path("home").mkdir()
    home = str(Path("home").absolute())
    assert (
        run_process("extract", CORPUS, env={"HOME": home, "XDG_CACHE_HOME": home, "PYTHONPATH": str(ROOT)}).returncode
        == 0
    )
    assert os.listdir("home") == []
