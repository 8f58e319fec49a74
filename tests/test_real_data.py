"""The whole product on public data that it was not tuned on."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import rows, run

from eventgraph import EventGraph
from eventgraph.evaluation import paper_features
from eventgraph.evaluation.events import EventReport
from eventgraph.extraction.extractor import Extractor
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.types import load_schema
from eventgraph.training.corpora.framenet import annotated_parts
from eventgraph.training.fitting.proposals import analyse
from eventgraph.training.fitting.scoring import Scope


def test_wikinews(data):
    assert run("ingest", data / "wikinews").stdout == "659 added, 0 updated, 0 unchanged, 0 failed\n"
    before = Path("eventgraph.db").read_bytes()
    assert run("ingest", data / "wikinews").stdout == "0 added, 0 updated, 659 unchanged, 0 failed\n"
    assert Path("eventgraph.db").read_bytes() == before
    attacks = rows(EventGraph(), "attacks")
    assert len(attacks) > 10
    assert all(attacker in sentence and target in sentence for _, _, attacker, target, *_, sentence in attacks)


@pytest.mark.usefixtures("_framenet")
def test_accuracy_and_calibration(data):
    lines = [re.split(r"\s{2,}", line) for line in run("evaluate", data).stdout.splitlines()]
    f1 = {(row[0], row[1]): float(row[4]) for row in lines if row[0] in ("triggers", "arguments")}
    assert f1["triggers", "joint"] >= max(74, f1["triggers", "local"])
    assert f1["arguments", "joint"] >= max(55, f1["arguments", "local"])
    table = {row[0]: row[1:] for row in lines}
    assert all(float(error) < 0.05 for error in table["sentences that hold an event"])
    assert sum(name.startswith("without ") for name in table) == 13
    assert float(table["triggers in news"][2]) > 85
    assert float(table["arguments in news"][2]) > 72
    assert float(table["together"][3].split()[0]) > 0  # the least that joint inference adds
    assert float(table["EWT"][-1]) > 80
    assert min(float(table[name][-1]) for name in ("status is asserted", "dates")) >= 85
    assert float(table["pronouns and short names"][1]) >= 85
    assert float(table["eventgraph"][3]) > 72
    assert float(table["default"][1].split()[0]) > max(20, float(table["LexRank"][1].split()[0]))


@pytest.mark.parametrize(
    ("cases", "share"), [("events.jsonl", "0.9"), ("knowledge.jsonl", "1"), ("news.jsonl", "0.85")]
)
def test_the_example_cases_hold(data, cases, share):
    command = [sys.executable, data.parent / "tools" / "check_cases.py", data.parent / "cases" / cases, share]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.usefixtures("_framenet")
def test_the_papers_features_alone_learn_from_a_sample(data, analyser, monkeypatch):
    monkeypatch.setattr(paper_features, "exemplars", list)
    parts, schema, built_in = annotated_parts(data), load_schema(), Extractor.load(ModelFolder())
    sample = {"train": parts["train"][::6], "stack": [], "dev": parts["dev"][::4]}
    paper = paper_features.fit_paper_extractor(built_in, analyser, sample, Scope.of_paper(schema))
    assert not any("encoder" in name for name in (*paper.local.types.values, *paper.local.roles.values))
    table = EventReport(analyse(parts["dev"][1::4], analyser), built_in, schema).classification(paper)
    f1 = {(row[0], row[1]): float(row[4]) for row in table.rows}
    assert 50 < f1["triggers", "joint, the paper's features alone"] < f1["triggers", "joint"]
    assert 20 < f1["arguments", "joint, the paper's features alone"] < f1["arguments", "joint"]
