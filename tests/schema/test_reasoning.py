"""The ontology and an export of the sample stories, in the tools that Protégé is made of."""

import shutil
import subprocess
import types
from pathlib import Path

import owlready2
import pytest

from eventgraph.graph.vocabulary import EG, FE, FRAME
from eventgraph.resources import ONTOLOGY
from eventgraph.schema.types import load_schema

DEBIAN_JARS = Path("/usr/share/java")
OWL_API = (
    "owlapi-api owlapi-apibinding owlapi-impl owlapi-parsers owlapi-oboformat owlapi-rio owlapi-tools caffeine guava "
    "atinject-jsr330-api commons-codec commons-io commons-rdf-api hppcrt httpclient httpcore jsr305 slf4j-api xz "
    "slf4j-nop rdf4j-* jackson-*"
).split()

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("java"), reason="needs Java")]


@pytest.fixture(scope="module")
def export(corpus_file, tmp_path_factory):
    path = tmp_path_factory.mktemp("owl") / "corpus.owl"
    corpus_file.export(path)
    return path


@pytest.mark.skipif(not (DEBIAN_JARS / "owlapi-api.jar").exists(), reason="needs Debian's libowlapi-java")
def test_the_owl_api_finds_both_in_owl_2_dl(export, corpus_file):
    outside = Path("outside.owl")
    outside.write_bytes(export.read_bytes().replace(b"urn:eventgraph:core#Filler", b"urn:undeclared", 1))
    class_path = ":".join(str(jar) for name in OWL_API for jar in DEBIAN_JARS.glob(f"{name}.jar"))
    command = ["java", "-cp", class_path, Path(__file__).with_name("CheckProfile.java"), ONTOLOGY, export, outside]
    ontology, exported, broken = map(str.split, subprocess.check_output(command, text=True).splitlines())
    assert (ontology[0], exported[0], broken[0]) == ("true", "true", "false")
    assert int(ontology[1]) == int(exported[1]) > len(load_schema().types)
    assert int(exported[2]) > int(ontology[2]) + corpus_file.stats().events
    assert ontology[3] == exported[3] == "0"


def test_hermit(export):
    world = owlready2.World()
    ontology = world.get_ontology(export.as_uri()).load()
    stated = {event: event.is_a[0] for event in world.search(type=world[str(EG.Event)])}
    ancestors = {kind: kind.ancestors() for kind in stated.values()}
    attack, assailant = world[str(FRAME.Attack)], world[str(FE["Attack.Assailant"])]
    # A defined class is how a DL query is put to a reasoner.
    with ontology:
        attacked, attacker = (types.new_class(name, (owlready2.Thing,)) for name in ("Attacked", "Attacker"))
        attacked.equivalent_to = [attack & assailant.some(owlready2.Thing)]
        attacker.equivalent_to = [owlready2.Inverse(assailant).some(attack)]

    owlready2.sync_reasoner_hermit(world, debug=0)  # raises if they are inconsistent

    assert list(world.inconsistent_classes()) == []
    (invasion,) = (event for event in stated if event.label == ["invaded"])
    (invader,) = world[str(FE["Invading.Invader"])][invasion]
    assert stated[invasion] is world[str(FRAME.Invading)]
    assert attacked in invasion.is_a
    assert attacker in invader.is_a
    assert len(stated) > 50
    for event, kind in stated.items():
        inferred = {ancestor for found in event.is_a for ancestor in found.ancestors()}
        assert inferred - {attacked} == ancestors[kind]
