from pathlib import Path

import pytest
from helpers import event_at, fillers, run

from eventgraph import EventGraph
from eventgraph.errors import EventGraphError
from eventgraph.training.trigger_words import add_triggers

TEXT = "Police nicked two men in Lima on Monday."


def test_a_word_is_added_without_training():
    assert not [event for event in EventGraph().extract_text(TEXT) if event.type == "Arrest"]
    Path("words.toml").write_text('arrest = ["Nick.v"]\n')
    assert run("add-triggers", "words.toml", "--output", "mine").stdout.startswith("Added 1 trigger")
    event = event_at(EventGraph(model="mine").extract_text(TEXT), "nicked")
    assert (event.type, fillers(event)["Suspect"]) == ("Arrest", "two men")
    assert add_triggers("words.toml", "again", "mine") == 0


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('Arest = ["nick.v"]', "Did you mean"),
        ('Arrest = ["nick"]', r"with \.v, \.n or \.a"),
        ("Arrest = [3]", r"with \.v, \.n or \.a"),
        ("Arrest: nick", "A line looks like"),
        ("", "lists no word"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(written, cause):
    Path("words.toml").write_text(written)
    with pytest.raises(EventGraphError, match=cause):
        add_triggers("words.toml", "mine")
    assert not Path("mine").exists()


def test_a_folder_of_other_files_is_left_alone():
    Path("words.toml").write_text('Arrest = ["nick.v"]')
    with pytest.raises(EventGraphError, match="holds other files"):
        add_triggers("words.toml", ".")
