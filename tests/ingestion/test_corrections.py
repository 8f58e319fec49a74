from pathlib import Path

import pytest
from helpers import CORPUS, all_quads, rows, run
from stores import contents

from eventgraph import Document, EventGraph
from eventgraph.errors import InputError

NEWS = [
    Document("Police arrested Victor Sandell on Monday.", id="typo"),
    Document("Police arrested Viktor Sandel, a footballer, in Oslo.", id="namesake"),
]
SUSPECTS = "SELECT ?id ?name { ?e role:Suspect/eg:entity/rdfs:label ?name ; prov:wasDerivedFrom/dct:identifier ?id }"
RULES = """
[[merge]]
names = ["Viktor Sandel", "Victor Sandell"]

[[split]]
name = "Viktor Sandel"
as = "Viktor Sandel (footballer)"
documents = ["namesake"]

[[reject]]
event = "{event}"
"""


def written(text):
    Path("corrections.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return "corrections.toml"


@pytest.mark.slow
def test_corrections_hold_through_reingesting_and_can_be_withdrawn(graph):
    graph.ingest(NEWS)
    before = all_quads(graph)
    ((statement,),) = rows(graph, "SELECT ?s { ?e role:Victim/eg:quantity 12 ; eg:reportedBy ?s }")
    report = graph.correct(written(RULES.format(event=statement)))
    assert (report.rules, report.unused) == (3, ())
    suspects = dict(rows(graph, SUSPECTS))
    assert (suspects["typo"], suspects["namesake"]) == ("Viktor Sandel", "Viktor Sandel (footballer)")
    corrected = all_quads(graph)
    assert not any(statement in map(str, quad) for quad in corrected)
    graph.remove([CORPUS, "typo", "namesake"])
    graph.ingest([CORPUS, *NEWS])
    assert all_quads(graph) == corrected
    assert graph.correct(written(graph.corrections())).documents == 0
    assert len(graph.correct(written("")).withdrawn) == 3
    assert all_quads(graph) == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[merge]\n", "line 1"),
        ("[[join]]\n", "starts with"),
        pytest.param("a = " + "[" * 5000 + "]" * 5000, "nested", id="deep"),
        ('[[merge]]\nname = ["A", "B"]', "Did you mean names"),
        ('[[merge]]\nnames = "A, B"', "needs names = "),
        ('[[merge]]\nnames = ["Nobody", "No one"]', "needs a kind"),
        ('[[reject]]\nevent = "12"', "event's IRI"),
        ('[[merge]]\nnames = ["A", "B"]\nkind = "place"\n[[merge]]\nnames = ["B", "C"]\nkind = "place"', "two rules"),
    ],
)
def test_a_bad_file_changes_nothing(corpus_file, text, message):
    before = contents(corpus_file.db)
    with pytest.raises(InputError, match=f"corrections.toml.*{message}"):
        corpus_file.correct(written(text))
    assert contents(corpus_file.db) == before


def test_the_command_says_what_fits_nothing():
    EventGraph().ingest(NEWS)
    done = run("correct", written('[[merge]]\nnames = ["Ann Lee", "Anne Lee"]\nkind = "person"'))
    assert done.stdout == "1 correction(s) stored, 0 withdrawn, 0 document(s) read again\n"
    assert "Fits no stored text yet" in done.stderr
    assert '"Anne Lee"' in run("correct").stdout
