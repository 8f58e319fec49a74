from pathlib import Path

import pytest

from eventgraph.errors import InputError
from eventgraph.events import Status
from eventgraph.schema.types import load_schema
from eventgraph.training.cache import content_key, kept
from eventgraph.training.corpora.labelled_news import LABELS, labelled_events, news_texts
from eventgraph.training.corpora.names import news_name_examples


@pytest.mark.parametrize("split", ["train", "stack", "dev", "test"])
def test_the_labels_fit_their_texts_their_split_and_the_schema(data, split):
    roles = {name: {role.name for role in each.roles} for name, each in load_schema().types.items()}
    sentences = labelled_events(data, split)
    assert {news_texts(data)[sentence.document].split for sentence in sentences} == {split}
    for sentence in sentences:
        for event in sentence.annotations:
            assert event.status in Status
            assert {role for role, _ in event.fillers} <= roles[event.frame]
            assert all(0 <= a < b <= len(sentence.text) for a, b in (event.trigger, *dict(event.fillers).values()))


def test_names_are_tags_on_our_tokens(data):
    tags = [tag for example in news_name_examples(data) for tag in example.tags["name"]]
    assert 0.05 < sum(tag.startswith("B-") for tag in tags) / len(tags) < 0.2


def test_labels_on_another_text_are_refused(data):
    line = (LABELS / "events" / "dev.jsonl").read_text().splitlines()[0]
    Path("events").mkdir()
    Path("events/dev.jsonl").write_text(line.replace('"start":', '"start":1'))
    with pytest.raises(InputError, match="not the one that was labelled"):
        labelled_events(data, "dev", Path())


def test_a_kept_result_is_made_again_when_its_source_changes():
    source, made = Path("source.txt"), []

    def upper():
        made.append(source.read_text())
        return made[-1].upper()

    for text in ("one", "one", "two"):
        source.write_text(text)
        assert kept(Path(), "upper", content_key([source]), upper) == text.upper()
    assert made == ["one", "two"]
