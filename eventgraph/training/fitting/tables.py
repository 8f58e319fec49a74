"""The tables of a model folder that need no fitting: vocabulary, lemmas, lexicon and the schema's structure."""

from collections.abc import Container, Iterable
from dataclasses import astuple
from pathlib import Path

from eventgraph.model_folder import write_table
from eventgraph.schema.inflection import lemma_table
from eventgraph.schema.lexicon import Sense, TriggerLexicon, lexicon_table
from eventgraph.schema.news_words import ADDED_UNITS
from eventgraph.schema.types import Schema
from eventgraph.training.cache import content_key, kept
from eventgraph.training.corpora.examples import Example
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.fitting.noun_clusters import noun_clusters


def write_tables(
    folder: Path, labels: Labels, lexicon: TriggerLexicon, learnt: Iterable[Example], schema: Schema, work: Path
) -> None:
    """`learnt` are the labelled examples that the encoder was trained on."""
    words = sorted({*labels.vocabulary, *lexicon.senses})
    lemmas = kept(
        work, "lemmas", content_key(words), lambda: {tag: lemma_table(set(words), tag.lower()) for tag in "NV"}
    )
    write_table(folder, "language", {"vocabulary": labels.vocabulary, "tags": labels.tags, "lemmas": lemmas})
    frames = {"frames": list(labels.roles), "roles": labels.roles, "types": list(schema.types)}
    write_table(
        folder, "frames", frames | lexicon_table(_with_new_marked(lexicon, _senses_in(learnt, lexicon), schema))
    )
    clusters = kept(work, "noun-clusters", content_key(labels.vocabulary), lambda: noun_clusters(labels.vocabulary))
    relations = [astuple(relation) for relation in schema.relations]
    write_table(folder, "structure", {"relations": relations, "scenarios": schema.scenarios, "entity types": clusters})


def _senses_in(examples: Iterable[Example], lexicon: TriggerLexicon) -> set[Sense]:
    found = set[Sense]()
    for example in examples:
        frames = {target.span: target.frame for target in example.targets}
        for candidate in lexicon.candidates(example.words):
            found.update(sense for sense in candidate.senses if sense.frame == frames.get(candidate[:2]))
    return found


def _with_new_marked(lexicon: TriggerLexicon, learnt: Container[Sense], schema: Schema) -> TriggerLexicon:
    """Marks the words of our own lists that have no example. The log-linear model learns how far to trust those."""

    def marked(sense: Sense) -> Sense:
        is_own_type = sense.is_expanded and not schema.types[sense.frame].triggers
        is_listed = is_own_type or sense.unit in ADDED_UNITS.get(sense.frame, ())
        return sense._replace(is_new=is_listed and sense not in learnt)

    return TriggerLexicon({form: tuple(map(marked, senses)) for form, senses in lexicon.senses.items()})
