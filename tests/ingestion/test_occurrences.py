from random import Random

import pytest
from helpers import CORPUS, all_quads, read_sources, rows
from sqlalchemy import event
from sqlalchemy.engine import Engine

from eventgraph import Document, EventGraph
from eventgraph.graph.vocabulary import document_iri

ARRESTS = [
    ("one", "2024-03-05", "Police arrested Karl Weber in Bonn on Monday."),
    ("one", "2024-03-06", "Karl Weber was arrested by police in Bonn on Monday, officials said."),
    ("one", "2024-03-08", "The arrest of Karl Weber shocked his colleagues."),
    ("another person", "2024-03-05", "Police arrested Anna Weber in Bonn on Monday."),
    ("another day", "2024-03-07", "Police arrested Karl Weber in Bonn on Wednesday."),
    ("months later", "2024-06-05", "Police arrested Karl Weber in Bonn."),
    ("a denial", "2024-03-07", "Police did not arrest Karl Weber on Monday."),
    ("men", "2024-05-04", "Police arrested two men on Friday."),
    ("women", "2024-05-04", "Police arrested three women on Friday."),
    ("in Kabul", "2024-04-02", "Police arrested twelve people in Kabul on Monday."),
    ("in Baghdad", "2024-04-02", "Police arrested twelve people in Baghdad on Monday."),
]


def test_reports_of_one_happening_share_an_occurrence_and_no_others_do():
    graph, cases = EventGraph(), [case for case in ARRESTS if case[0] != "another day"]
    # Each has an id of its own, or the later reports would be edits of the first.
    graph.ingest([Document(text, id=f"{name}/{day}", date=day) for name, day, text in cases])
    query = """SELECT DISTINCT (STRBEFORE(?id, "/") AS ?name) ?label {
        ?e a frame:Arrest ; prov:wasDerivedFrom/dct:identifier ?id ;
        eg:occurrence [ a eg:Occurrence ; rdfs:label ?label ] }"""
    earliest = {name: text for name, _, text in reversed(cases)}
    assert sorted(rows(graph, query)) == sorted(earliest.items())


def test_every_event_has_one_occurrence_and_a_sale_is_a_purchase(corpus_graph):
    assert len(rows(corpus_graph, "SELECT ?e { ?e eg:occurrence ?o }")) == corpus_graph.stats().events
    assert corpus_graph.query(
        "ASK { ?a a frame:Commerce_buy ; eg:occurrence/^eg:occurrence [ a frame:Commerce_sell ] }"
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_graph_is_the_same_whatever_came_and_went_in_whatever_order(stores, seed):
    """With more reports of one arrest than a keyword's window holds."""
    random = Random(seed)
    documents = [Document(text, date=day) for _, day, text in ARRESTS] + read_sources(CORPUS)[0][:4]
    for number in range(14):
        day = random.choice([None, f"2024-03-0{random.randint(4, 9)}"])
        documents.append(Document(f"Police arrested Karl Weber in Bonn. He owed {number} banks money.", date=day))
    random.shuffle(documents)
    graph, gone = EventGraph(stores.new()), documents[:8]
    for start in range(0, len(documents), 3):
        graph.ingest(documents[start : start + 3])
    graph.remove([document_iri(document.key) for document in gone])
    clean = EventGraph()
    clean.ingest(documents[8:])
    assert all_quads(graph) == all_quads(clean)
    assert clean.stats().occurrences < clean.stats().events - 5


@pytest.mark.slow
def test_adding_a_document_takes_as_many_statements_in_a_store_ten_times_larger():
    def story(number):
        return Document(
            f"Police arrested Karl Weber in Bonn. He owed {number} banks money.", date=f"{1000 + number}-03-05"
        )

    counts = []
    for size in (25, 250):
        graph, statements = EventGraph(f"{size}.db"), []
        graph.ingest(map(story, range(size)))

        def note(*arguments, statements=statements):
            statements.append(arguments[2])

        event.listen(Engine, "before_cursor_execute", note)
        graph.ingest(Document("Police arrested Karl Weber in Bonn. He owed two banks money.", date="1012-06-01"))
        event.remove(Engine, "before_cursor_execute", note)
        counts.append(len(statements))
    assert 10 < counts[1] <= counts[0] + 2


@pytest.mark.slow
def test_one_node_for_a_country_however_it_is_called_and_two_for_two_smiths():
    graph = EventGraph()
    texts = [
        f"{name} attacked the rebels. Police arrested Smith." for name in ("The U.S.", "The United States", "The USA")
    ]
    graph.ingest(map(Document, texts))
    country = """SELECT ?name ?code (GROUP_CONCAT(DISTINCT ?alias) AS ?aliases) (COUNT(DISTINCT ?e) AS ?n)
        { ?e role:Assailant/eg:entity [ rdfs:label ?name ; eg:countryCode ?code ; eg:alias ?alias ] }
        GROUP BY ?name ?code"""
    ((name, code, aliases, count),) = rows(graph, country)
    assert (name, code, sorted(aliases.split()), count) == ("United States", "US", ["U.S.", "USA"], "3")
    assert len(rows(graph, "SELECT DISTINCT ?who { ?e role:Suspect/eg:entity ?who }")) == 3


def test_who_says_so_is_one_step(corpus_graph):
    query = """SELECT ?who { ?e a frame:Killing ; role:Victim/eg:quantity 12 ; eg:reportedBy ?statement .
        ?statement role:Speaker/rdfs:label ?who ; role:Message/eg:embeds ?e }"""
    assert rows(corpus_graph, query) == [("the defence ministry",)]
