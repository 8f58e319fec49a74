"""The whole product on public data that it was not tuned on."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import rows, run

from eventgraph import EventGraph


def test_wikinews(data):
    assert run("ingest", data / "wikinews").stdout == "659 added, 0 updated, 0 unchanged, 0 failed\n"
    before = Path("eventgraph.db").read_bytes()
    assert run("ingest", data / "wikinews").stdout == "0 added, 0 updated, 659 unchanged, 0 failed\n"
    assert Path("eventgraph.db").read_bytes() == before
    attacks = rows(EventGraph(), "attacks")
    assert len(attacks) > 10
    assert all(attacker in sentence and target in sentence for _, attacker, target, sentence in attacks)


@pytest.mark.usefixtures("_framenet")
def test_accuracy_and_calibration(data):
    lines = [re.split(r"\s{2,}", line) for line in run("evaluate", data).stdout.splitlines()]
    f1 = {(row[0], row[1]): float(row[4]) for row in lines if row[0] in ("triggers", "arguments")}
    assert f1["triggers", "joint"] >= max(74, f1["triggers", "local"])
    assert f1["arguments", "joint"] >= max(55, f1["arguments", "local"])
    table = {row[0]: row[1:] for row in lines}
    assert all(float(error) < 0.05 for error in table["sentences that hold an event"])
    assert sum(name.startswith("without ") for name in table) == 10
    assert float(table["EWT"][-1]) > 80


def test_nine_in_ten_of_the_example_cases_hold(data):
    command = [sys.executable, data.parent / "tools" / "check_cases.py", data.parent / "cases" / "events.jsonl", "0.9"]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
