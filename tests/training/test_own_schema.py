import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, all_quads, event_at, fillers, rows, run, write_jsonl
from rdflib import RDFS, Graph, URIRef

from eventgraph import Document, EventGraph, train
from eventgraph.errors import InputError, ModelError, SchemaError
from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.semafor.spans import RoleWeights, Spans
from eventgraph.extraction.semafor.training.triggers import hidden_units, trigger_finder
from eventgraph.model_folder import ModelFolder
from eventgraph.training.own.examples import analysed
from eventgraph.training.own.records import Labelled, LabelledEvent, read_labelled

LABELS, NEWS = ROOT / "docs" / "examples" / "breaches.jsonl", ROOT / "docs" / "examples" / "security-news.jsonl"
GOOD = {"text": "Spies hacked a bank.", "events": [{"type": "Breach", "trigger": {"start": 6, "end": 12}}]}


@pytest.fixture(scope="session")
def cyber(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "cyber"
    train(LABELS, folder, parents={"Data_breach": "Attack"})
    return folder


def test_hidden_units_stand_in_for_a_word_never_seen():
    def record(verb, is_event):
        event = {"type": "Slaying", "trigger": {"text": verb}, "arguments": [{"role": "Dead", "text": "the mayor"}]}
        return {"text": f"Two men {verb} the mayor.", "events": [event] * is_event}

    slain, met = "killed murdered slaughtered executed massacred", "met thanked visited praised phoned helped"
    train(write_jsonl("a.jsonl", *(record(verb, verb in slain) for verb in f"{slain} {met}".split())), "model")
    events = EventGraph(model="model").extract_text("Rebels assassinated a judge. Rebels greeted a judge.")
    assert len(events) == 1
    assert fillers(event_at(events, "assassinated")) == {"Dead": "a judge"}


@pytest.mark.slow
def test_the_folder_is_plain_data_and_training_repeats(cyber):
    assert {path.suffix for path in cyber.iterdir()} == {".json", ".onnx", ".owl"}
    ontology = Graph().parse(cyber / "ontology.owl", format="xml")
    above = ontology.value(URIRef("urn:eventgraph:schema:cyber:type#Data_breach"), RDFS.subClassOf)
    assert above == URIRef("urn:eventgraph:frame#Attack")
    assert run("train", LABELS, "--output", "cyber", "--parent", "Data_breach=attack").returncode == 0
    assert ModelFolder(Path("cyber")).version == ModelFolder(cyber).version


@pytest.mark.slow
def test_a_store_holds_both_models_events_in_either_order(cyber, corpus_graph, stores):
    one, other = stores.new(corpus_graph.db), stores.new(corpus_graph.db)
    EventGraph(one).ingest(NEWS)
    built_in = all_quads(EventGraph(one))
    assert EventGraph(one, cyber).ingest(NEWS).updated == 3
    EventGraph(other, cyber).ingest(NEWS)
    EventGraph(other).ingest(NEWS)
    graph = EventGraph(one)
    assert all_quads(graph) == all_quads(EventGraph(other))
    assert graph.ingest(NEWS).unchanged == EventGraph(one, cyber).ingest(NEWS).unchanged == 3

    assert ("Varel Clinic",) in rows(graph, "SELECT ?v { ?e a cyber:Data_breach ; cyber_role:Victim/rdfs:label ?v }")
    found = graph.events(type="Attack", document="clinic", role="Victim", participant="Varel Clinic")
    assert [(row["schema"], row["type"]) for row in found] == [("cyber", "Data_breach")]
    assert {row["type"] for row in graph.events(document="clinic")} > {"Arrest", "Data_breach"}
    assert graph.rank(type="patch")[0]["trigger"] == "patched"
    assert graph.stats().types["cyber:Data_breach"] == 2
    assert graph.schema["Data_breach"] == EventGraph("none.db", cyber).schema["cyber:Data_breach"]
    with pytest.raises(SchemaError, match="Did you mean cyber:Data_breach"):
        graph.query("ASK { ?e a cyber:Data_brech }")

    graph.remove("urn:eventgraph:schema:cyber")
    assert all_quads(graph) == built_in


@pytest.mark.slow
def test_an_export_keeps_the_schema_and_corrections_reach_its_events(cyber):
    own = EventGraph(model=cyber)
    own.ingest(NEWS)
    EventGraph().ingest(NEWS)
    own.export("all.nq")
    EventGraph("copy.db").import_rdf("all.nq")
    assert EventGraph("copy.db").events(type="Data_breach") == own.events(type="Data_breach")
    wrong, right = own.events(type="Data_breach")
    Path("c.toml").write_text(f'[[reject]]\nevent = "{wrong["event"]}"')
    assert EventGraph().correct("c.toml").waiting == ("cyber",)
    assert own.correct("c.toml").waiting == ()
    assert own.events(type="Data_breach") == [right]
    assert own.events(type="Arrest")


@pytest.mark.slow
def test_another_schema_of_the_same_name_replaces_nothing(cyber):
    EventGraph(model=cyber).ingest(NEWS)
    train(write_jsonl("one.jsonl", GOOD), "other", name="cyber")
    with pytest.raises(ModelError, match="another schema named cyber"):
        EventGraph(model="other").ingest(NEWS)
    assert len(EventGraph().events(type="Data_breach")) == 2


@pytest.mark.slow
def test_what_extract_prints_can_be_trained_on():
    texts = ["Police arrested two men in Oslo.", "Rebels killed twelve people.", "Officers arrested the mayor."]
    write_jsonl("ours.jsonl", *(each.to_dict() for each in EventGraph().extract(map(Document, texts))))
    train("ours.jsonl", "mine")
    (event,) = EventGraph(model="mine").extract_text(texts[0])
    assert (event.type, fillers(event)["Suspect"]) == ("Arrest", "two men")


def ace_record(attacker, verb, target, is_textee):
    tokens = [attacker, verb, "the", target, "."]
    mentions = [
        {"id": "a", "entity_type": "PER", "start": 0, "end": 1},
        {"id": "t", "entity_type": "FAC", "start": 2, "end": 4},
    ]
    arguments = [
        {"entity_id": each["id"], "role": role} | ({"start": each["start"], "end": each["end"]} if is_textee else {})
        for each, role in zip(mentions, ("Attacker", "Target"), strict=True)
    ]
    event = {"event_type": "Conflict:Attack", "trigger": {"start": 1, "end": 2}, "arguments": arguments}
    return {"tokens": tokens, "entity_mentions": mentions, "event_mentions": [event]}


@pytest.mark.slow
def test_ace_in_both_layouts_is_learnt_with_and_without_gold_mentions():
    stories = [("Rebels", "shelled", "bridge"), ("Troops", "stormed", "palace"), ("Militants", "bombed", "airport")]
    write_jsonl("ace.json", *(ace_record(*story, is_textee) for story in stories for is_textee in (False, True)))
    write_jsonl("test.json", ace_record("Gunmen", "stormed", "hotel", False))
    train("ace.json", "ace")
    printed = run("evaluate", ".", "--model", "ace").stdout
    assert re.findall(r"^(From raw text|With gold mentions)", printed, re.M) == ["From raw text", "With gold mentions"]
    assert re.findall(r"right trigger .* (\S+)$", printed, re.M) == ["100.0", "100.0"]
    graph = EventGraph(model="ace")
    assert graph.extract_text("Gunmen stormed the hotel.")[0].type == "Conflict:Attack"
    graph.ingest(Document("Gunmen stormed the hotel."))
    assert rows(graph, "SELECT ?e { ?e a own-ace:Conflict_Attack }")
    assert len(graph.events(type="Conflict:Attack")) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ({"text": "a"}, 'no "events"'),
        ({"events": []}, 'no "text"'),
        (GOOD | {"events": ["x"]}, "event 1 is not a JSON object"),
        (GOOD | {"events": [{"type": "Breach", "trigger": {"start": 6, "end": 99}}]}, "runs from 6 to 99"),
        (GOOD | {"events": [{"type": "Breach", "trigger": {"start": "6", "end": 12}}]}, "not a whole number"),
        (GOOD | {"events": [{"type": "Breach", "trigger": {"text": "hacked", "start": 5, "end": 11}}]}, "' hacke'"),
        (GOOD | {"events": [{"type": "Breach", "trigger": {"text": "broke"}}]}, "0 times in the text"),
        (GOOD | {"events": [GOOD["events"][0] | {"type": "breach"}]}, "is spelt 'Breach' elsewhere"),
        (GOOD | {"events": [GOOD["events"][0] | {"arguments": [{"text": "Spies"}]}]}, 'argument 1 .* no "role"'),
        ({"tokens": ["a"], "event_mentions": [{}]}, "OneIE or TextEE, but has no 'event_type'"),
    ],
)
def test_a_bad_record_is_named_before_training(line, cause):
    Path("bad.jsonl").write_text(f"{json.dumps(GOOD)}\n\n{line if isinstance(line, str) else json.dumps(line)}\n")
    with pytest.raises(InputError, match=f"bad.jsonl:3: .*{cause}"):
        train("bad.jsonl", "model")
    assert not Path("model").exists()


def test_a_folder_of_other_files_is_left_alone():
    shutil.copytree(LABELS.parent, "notes")
    with pytest.raises(ModelError, match="holds other files"):
        train(LABELS, "notes")
    with pytest.raises(SchemaError, match="is a prefix already"):
        train(LABELS, "model", name="frame")


def test_a_common_word_that_is_seldom_a_trigger_is_pruned(analyser):
    texts = ["It was done."] * 100 + ["It was hit."]
    events = [()] * 100 + [(LabelledEvent("Hit", (3, 6), ()), LabelledEvent("Hit", (7, 10), ()))]
    sentences = [text[0] for text in analysed(list(map(Labelled, texts, events, [None] * 101, strict=True)), analyser)]
    assert trigger_finder(sentences).pruned == {"be"}
    assert {unit.lemma for unit in hidden_units(sentences)} == {"be", "hit"}


def test_a_training_sentence_is_compared_as_if_it_were_new(analyser):
    *others, last = [text[0] for text in analysed(read_labelled(LABELS)[:8], analyser)]
    spans = [(word, word + 1) for word in range(len(last.sentence.tokens))]
    without = trigger_finder(others).units.likeness(last.sentence, spans, None)
    units, (event,) = trigger_finder([*others, last]).units, last.events
    own = [(event.start, event.end, units.numbers[last.sentence.lemmas[event.start], event.type])]
    for left_out, never_seen in zip(units.likeness(last.sentence, spans, own), without, strict=True):
        assert left_out == pytest.approx(never_seen, abs=1e-4)


def test_rewarding_a_span_adds_the_features_that_score_it(analyser):
    (sentence,) = analyser.analyse("Hackers stole card numbers from the bank on Monday.")
    entity_types, numbers = EntityTypes(ModelFolder().table("structure")["entity types"]), {}
    spans = Spans(
        sentence, (Trigger(1, 2), "Theft"), entity_types, lambda name: numbers.setdefault(name, len(numbers) + 1)
    )
    shapes, random = ((len(numbers) + 1, 4), (3, sentence.vectors.shape[1], 4)), np.random.default_rng(0)
    weights = RoleWeights(*(random.normal(size=shape).astype(np.float32) for shape in shapes))
    for choice, score in enumerate(spans.scores(weights)):
        features = RoleWeights(*(np.zeros(shape, np.float32) for shape in shapes))
        spans.reward(features, choice, 1)
        assert sum((a * b).sum() for a, b in zip(features, weights, strict=True)) == pytest.approx(score, abs=1e-2)


def test_drug_events_from_a_thousand_sentences(data):
    for part, size in (("train", 1000), ("dev", 400)):
        Path(part).write_bytes(b"\n".join((data / "phee" / f"{part}.json").read_bytes().split(b"\n")[:size]))
    measured = train("train", "drugs", dev="dev").dev_scores
    assert measured["trigger classification"].f1 > 62
    assert measured["argument classification"].f1 > 50
