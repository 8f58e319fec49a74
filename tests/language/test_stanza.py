import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from helpers import event_at, run

from eventgraph import Document, EventGraph
from eventgraph.errors import ModelError
from eventgraph.language.pieces import MAX_WORDS
from eventgraph.language.sentence import ROOT

TEXT = "Rebels killed Karl Weber in Bonn. Police didn't arrest Weber's driver. Storms destroyed homes."

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("stanza"), reason="needs the stanza extra")]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    subprocess.run([sys.executable, Path(__file__).with_name("tiny_stanza.py")], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def stanza(models):
    return EventGraph(analyser="stanza", stanza_dir=models).reader.load_analyser()


def test_tokens_trees_and_names_are_stanzas(stanza, models):
    from stanza import Pipeline

    first, second, third = stanza.analyse(TEXT)
    assert second.words == ["Police", "did", "n't", "arrest", "Weber", "'s", "driver", "."]
    assert [TEXT[token.start : token.end] for token in second.tokens] == second.words
    assert (second.lemmas[2], second.upos[3]) == ("not", "VERB")
    # The tiny parser makes mistakes, and they must be the ones that come through.
    parsed = Pipeline("en", dir=str(models), download_method=None)(TEXT).sentences[1].words
    assert second.heads == [word.head - 1 for word in parsed]
    assert [second.relations[w.id - 1] for w in parsed if w.head] == [
        w.deprel.replace("root", "dep") for w in parsed if w.head
    ]
    assert first.names == [(2, 4, "PERSON"), (5, 6, "GPE")]
    assert second.names == [(4, 5, "PERSON")]
    assert third.names == [(0, 1, "ORG")]


@pytest.mark.parametrize("text", ["", " \n", "Karl Weber in Bonn " * 100, "😀 ‘Weber’\x0b&amp;\n\n\tdidn’t"])
def test_any_text_gives_trees_that_the_encoder_can_read(stanza, text):
    sentences = list(stanza.analyse(text))
    assert bool(sentences) == bool(text.strip())
    for sentence in sentences:
        assert len(sentence.vectors) == len(sentence.tokens) <= MAX_WORDS
        assert sentence.heads.count(ROOT) == 1
        assert {lineage[-1] for lineage in sentence.lineages} == {sentence.heads.index(ROOT)}


def test_events_through_the_command(models):
    Path("a.txt").write_text(f"March 5, 2024\n\n{TEXT}")
    done = run("extract", "a.txt", "--format", "jsonl", "--analyser", "stanza", "--stanza-dir", models)
    assert (done.returncode, done.stderr) == (0, "")
    events = {event["trigger"]["text"]: event for event in json.loads(done.stdout)["events"]}
    assert events["arrest"]["type"] == "Arrest"
    assert events["destroyed"]["arguments"][0]["entities"] == [{"name": "Storms", "kind": "organization"}]


def test_another_analyser_reads_a_stored_document_again(corpus_file, models):
    graph = EventGraph(shutil.copy(corpus_file.db, "copy.db"))
    graph.ingest(Document(TEXT))
    with_stanza = EventGraph(graph.db, analyser="stanza", stanza_dir=models)
    assert with_stanza.ingest(Document(TEXT)).updated == 1
    assert event_at(with_stanza.extract_text(TEXT), "killed").type == "Killing"


def test_a_folder_without_models_is_refused_before_a_store_is_made():
    with pytest.raises(ModelError, match="not a folder of Stanza models"):
        EventGraph(analyser="stanza", stanza_dir=".").ingest(Document(TEXT))
    Path("resources.json").write_text("{")
    with pytest.raises(ModelError, match="cannot load"):
        EventGraph(analyser="stanza", stanza_dir=".").ingest(Document(TEXT))
    assert not Path("eventgraph.db").exists()
