from pathlib import Path

import pytest
from helpers import CORPUS, all_quads, rows, run, write_jsonl
from stores import contents, sql

from eventgraph import Document, EventGraph
from eventgraph.errors import InputError

SECRET = {
    "id": "wire-qzxv",
    "title": "Qzxvoth held",
    "url": "https://example.org/qzxv",
    "text": "Police arrested Karl Qzxvoth and Viktor Sandel in Bonn. " + "Qzxvoth stole 98,765 cars. " * 300,
}


@pytest.mark.slow
@pytest.mark.parametrize("target", [SECRET["id"], SECRET["url"], "qzxv/a.jsonl", "qzxv", "IRI"])
def test_removing_leaves_nothing_of_a_document(graph, target):
    before, terms = all_quads(graph), sql(graph.db, "SELECT count(*) FROM terms")
    Path("qzxv").mkdir()
    graph.ingest(write_jsonl("qzxv/a.jsonl", SECRET))
    ((iri,),) = rows(graph, "SELECT ?d { ?d dct:identifier ?id }", id=SECRET["id"])
    Path("qzxv/a.jsonl").unlink()
    assert graph.remove(iri if target == "IRI" else target).documents == (iri,)
    assert all_quads(graph) == before
    assert sql(graph.db, "SELECT count(*) FROM terms") == terms
    files = [path.read_bytes() for path in Path(graph.db).parent.glob(f"{Path(graph.db).name}*")]
    assert "qzxv" not in str(files or contents(graph.db)).lower()


def test_an_unknown_or_ambiguous_target_removes_nothing(graph):
    graph.ingest([Document("Rain fell.", id="1"), Document("Snow fell.", id="1")])
    before = contents(graph.db)
    for target, message in (("1", "fits 2 documents"), ("2", "No document"), ("", "No document")):
        with pytest.raises(InputError, match=message):
            graph.remove([CORPUS, target])
    with pytest.raises(InputError, match="store's own"):
        graph.remove("urn:eventgraph:ontology")
    assert contents(graph.db) == before


def test_a_folder_is_not_the_start_of_a_name(graph):
    with pytest.raises(InputError, match="No document"):
        graph.remove(str(CORPUS)[:-1])


def test_the_command_and_its_dry_run(graph):
    *listed, last = run("remove", CORPUS, "--dry-run", "--db", graph.db).stdout.splitlines()
    assert (len(listed), last) == (12, "12 document(s) and 0 imported graph(s) would be removed")
    assert run("remove", *listed[:2], "--db", graph.db).stdout == "2 document(s) and 0 imported graph(s) removed\n"
    assert graph.stats().documents == 10
    assert EventGraph(graph.db).ingest(CORPUS).added == 2


@pytest.mark.slow
def test_a_reader_that_keeps_the_text_in_the_file_is_named(monkeypatch):
    monkeypatch.setattr("eventgraph.store.backends.sqlite._SECONDS_A_WAIT", 0.01)
    graph, reader = EventGraph(), EventGraph()
    graph.ingest(Document("Police arrested Karl Qzxvoth.", id="a"))
    with reader.dataset():
        (holder,) = graph.remove("a").held_by
    assert "still reading" in holder
    graph.close()
    reader.close()
    assert not any(b"Qzxvoth" in path.read_bytes() for path in Path().iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("stores", ["sqlite"], indirect=True)
def test_what_else_holds_the_text_is_named(new_graph):
    graph = new_graph()
    graph.ingest([Document("Police arrested Karl Qzxvoth.", id=day, date=day) for day in ("2024-03-05", "2024-03-06")])
    graph.export("all.ttl")
    graph.import_rdf("all.ttl")
    twin, imported = graph.remove("2024-03-05").held_by
    assert ("same text" in twin, "import:all.ttl" in imported) == (True, True)


@pytest.mark.parametrize("stores", ["sqlite"], indirect=True)
def test_a_file_whose_name_is_not_utf_8(new_graph):
    graph, path = new_graph(), Path("caf\udce9.txt")
    path.write_text("Police arrested two men.")
    graph.ingest(path)
    assert len(graph.remove(path).documents) == 1
