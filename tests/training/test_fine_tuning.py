import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest


def train(*arguments):
    command = [sys.executable, Path(__file__).with_name("tiny_run.py"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("torch"), reason="needs the training extra")
def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one():
    unbroken = train("unbroken.pt")
    assert unbroken.returncode == 0, unbroken.stderr
    assert "interrupted" in train("resumed.pt", "1").stderr
    assert train("resumed.pt", "0").stdout == unbroken.stdout  # it would fail if it began at epoch 0 again
