from pathlib import Path

import pytest

from eventgraph import EventGraph
from eventgraph.errors import InputError


def rdf_file(levels):
    nested = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(levels))
    Path("a.rdf").write_text(
        f'<!DOCTYPE r [<!ENTITY ex "urn:ex:"><!ENTITY e0 "rain">{nested}]>'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:ex="&ex;">'
        f'<rdf:Description rdf:about="&ex;a"><ex:says>&e{levels};</ex:says></rdf:Description></rdf:RDF>'
    )
    return "a.rdf"


@pytest.mark.slow
def test_entities_are_read_until_they_unpack_to_too_much():
    assert EventGraph().import_rdf(rdf_file(2)).triples == 1
    with pytest.raises(InputError, match="entities unpack"):
        EventGraph().import_rdf(rdf_file(9))
