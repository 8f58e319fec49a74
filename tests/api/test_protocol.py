import io
from pathlib import Path

import pytest
from rdflib import RDF, Graph, Namespace, URIRef
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result
from SPARQLWrapper import JSON, POST, POSTDIRECTLY, XML, SPARQLWrapper

from eventgraph.graph.vocabulary import FRAME

VICTIMS = "SELECT ?e ?who { ?e role:Victim/rdfs:label ?who } ORDER BY ?e ?who"
GRAPH = "CONSTRUCT { ?e rdfs:label ?who } { ?e role:Victim/rdfs:label ?who }"


@pytest.mark.parametrize(
    ("accept", "form"),
    [
        ("*/*", "json"),
        ("text/html, application/sparql-results+xml;q=0.9, */*;q=0.1", "xml"),
        ("text/csv; charset=utf-8", "csv"),
        ("text/csv;q=0.2, text/tab-separated-values", "tsv"),
    ],
)
def test_each_way_to_ask_gives_the_stores_answer(client, store, accept, form):
    headers = {"Accept": accept}
    for response in (
        client.get("/sparql", params={"query": VICTIMS}, headers=headers),
        client.post("/sparql", data={"query": VICTIMS}, headers=headers),
        client.post("/sparql", content=VICTIMS, headers=headers | {"Content-Type": "application/sparql-query"}),
    ):
        rows = Result.parse(io.BytesIO(response.content), format=form)
        assert [list(map(str, row)) for row in rows] == [list(map(str, row)) for row in store.query(VICTIMS)] != []


@pytest.mark.parametrize("accept", ["text/turtle", "application/rdf+xml", "application/n-triples"])
def test_a_graph_comes_as_rdf(client, store, accept):
    response = client.get("/sparql", params={"query": GRAPH}, headers={"Accept": accept})
    assert response.headers["content-type"].startswith(accept)
    assert set(Graph().parse(data=response.text, format=accept)) == set(store.query(GRAPH).graph)


def test_dataset_parameters_replace_from(client, store):
    first, second = list(dict.fromkeys(row["document"] for row in store.events()))[:2]

    def documents(pattern, **graphs):
        query = f"SELECT ?d FROM <{second}> {{ {pattern} }}"
        found = client.post("/sparql", data={"query": query}, params=graphs).json()["results"]["bindings"]
        return [row["d"]["value"] for row in found]

    assert documents("?d a eg:Document") == [second]
    assert documents("?d a eg:Document", **{"default-graph-uri": first}) == [first]
    assert documents("GRAPH ?d {}", **{"named-graph-uri": first}) == [first]


def test_the_service_describes_itself(client):
    description = Graph().parse(data=client.get("/sparql").text, format="turtle")
    terms = Namespace("http://www.w3.org/ns/sparql-service-description#")
    service = description.value(None, RDF.type, terms.Service)
    assert str(description.value(service, terms.endpoint)) == str(client.base_url.join("/sparql"))


def test_the_usual_clients_work_unchanged(client, store):
    endpoint = str(client.base_url.join("/sparql"))
    wrapper = SPARQLWrapper(endpoint, returnFormat=JSON)
    wrapper.setQuery(VICTIMS)
    assert len(wrapper.queryAndConvert()["results"]["bindings"]) == len(store.query(VICTIMS))
    wrapper.setMethod(POST)
    wrapper.setRequestMethod(POSTDIRECTLY)
    wrapper.setReturnFormat(XML)
    wrapper.setQuery(GRAPH)
    assert set(wrapper.queryAndConvert()) == set(store.query(GRAPH).graph)

    remote = Graph(SPARQLStore(endpoint), DATASET_DEFAULT_GRAPH_ID)
    arrests = {URIRef(row["event"]) for row in store.events(type="Arrest", status="any")}
    assert set(remote.subjects(RDF.type, FRAME.Arrest)) == arrests
    assert len(remote) == store.stats().triples


def test_nothing_is_written_fetched_or_read_from_a_file(client, store):
    before = Path(store.db).read_bytes()
    Path("mine.rq").write_text("ASK {}")
    file = Path("mine.rq").resolve()
    for query in ("CLEAR ALL", f"ASK FROM <{file.as_uri()}> {{}}", "ASK { SERVICE <urn:x> {} }", str(file), "attacks"):
        assert client.post("/sparql", data={"query": query}).status_code == 400
    assert client.get("/api/events", params={"query": str(file)}).json()["detail"].startswith("The query is not valid")
    assert client.post("/sparql", data={"update": "CLEAR ALL"}).status_code == 400
    assert client.post("/sparql", content="", headers={"Content-Type": "application/sparql-update"}).status_code == 415
    assert client.get("/sparql", params={"query": VICTIMS}, headers={"Accept": "image/png"}).status_code == 406
    assert client.get("/sparql", params={"query": [VICTIMS, GRAPH]}).status_code == 400
    assert Path(store.db).read_bytes() == before
