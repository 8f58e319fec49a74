from pathlib import Path

import pytest
from helpers import CORPUS, run

from eventgraph.evaluation.rouge import rouge


def test_rouge_on_the_examples_of_lin():
    assert rouge(["police kill the gunman"], [["police killed the gunman"]]) == [100, 100, 100]
    assert rouge(["the gunman shot police"], [["police killed the gunman"]]) == pytest.approx([75, 100 / 3, 50])
    assert rouge(["w1 w2 w6 w7 w8", "w1 w3 w8 w9 w5"], [["w1 w2 w3 w4 w5"]])[2] == 80


def test_the_layout_of_duc_2004_on_a_made_up_topic():
    Path("duc/docs/d30001t").mkdir(parents=True)
    for number, path in enumerate(sorted(CORPUS.glob("*varel*.txt"))):
        story = path.read_text(encoding="utf-8").split("\n\n", 1)[1]
        Path(f"duc/docs/d30001t/APW19981016.024{number}").write_text(f"<DOC>\n<TEXT>\n{story}\n</TEXT>\n</DOC>")
    Path("duc/D30001.M.100.T.A").write_text("Rebels attacked an army base near the town of Varel.")
    title, _, _, *table = run("evaluate", "duc", "--only", "summaries").stdout.strip().splitlines()
    assert "DUC 2004" in title
    assert [line.split()[:2] for line in table if line.startswith("default ")] == [["default", "100.0"]]
