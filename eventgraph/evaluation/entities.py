"""Links from pronouns and short names to a named entity, on GUM."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from eventgraph.evaluation.table import Table
from eventgraph.interpretation.entities.coreference import Coreference, model_chooser
from eventgraph.interpretation.entities.names import initials, written_name
from eventgraph.interpretation.entities.pronouns import FAMILIES
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.language.sentence import Sentence
from eventgraph.training.corpora.knowledge import GumDocument

PRONOUNS, SHORT_NAMES, DESCRIPTIONS = "pronouns", "short names", "titles and descriptions"


class Link(NamedTuple):
    kind: str
    offset: int
    name: str
    is_right: bool


def entity_links(documents: Iterable[tuple[GumDocument, Sequence[Sentence]]], linking: LinkingModel) -> Table:
    made: Counter[str] = Counter()
    right: Counter[str] = Counter()
    wanted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for document, sentences in documents:
        links = list(made_links(document, sentences, linking))
        made.update(link.kind for link in links)
        right.update(link.kind for link in links if link.is_right)
        hits = {link.offset for link in links if link.is_right}
        for kind, offsets in _gold_links(document):
            wanted[kind] += 1
            found[kind] += not hits.isdisjoint(offsets)
    rows = []
    for kinds in ([PRONOUNS], [SHORT_NAMES], [PRONOUNS, SHORT_NAMES], [DESCRIPTIONS]):
        a, b, c, d = (sum(counter[kind] for kind in kinds) for counter in (made, right, wanted, found))
        rows.append([" and ".join(kinds), str(a), f"{100 * b / max(a, 1):.1f}", f"{100 * d / c:.1f}" if c else ""])
    return Table("Links to a named entity in GUM", ("", "links", "precision", "recall"), rows)


def made_links(document: GumDocument, sentences: Sequence[Sentence], linking: LinkingModel) -> Iterator[Link]:
    """A link is right if GUM has its word corefer with some mention of the full name that it leads to."""
    coreference = Coreference(model_chooser(linking.pronouns))
    referents = [coreference.read(sentence) for sentence in sentences]
    clusters_of: defaultdict[str, set[str]] = defaultdict(set)
    heads = {}
    for sentence in sentences:
        for name in sentence.names:
            if written := written_name(sentence, name):
                heads[offset := sentence.tokens[sentence.head_of(name.start, name.end)].start] = written.name
                # Where we take a title for the head, GUM has the name itself.
                last = sentence.tokens[name.end - 1].start
                clusters_of[written.name] |= document.clusters.get(offset) or document.clusters.get(last, set())
    for sentence, found in zip(sentences, referents, strict=True):
        for word, referent in found.items():
            offset, full = sentence.tokens[word].start, coreference.names.full_name(referent)
            if sentence.words[word].lower() in FAMILIES:
                kind = PRONOUNS
            elif heads.get(offset, full) != full or (sentence.words[word].isupper() and word not in sentence.name_at):
                kind = SHORT_NAMES
            elif word not in sentence.name_at and sentence.upos[word] != "PRON" and offset in document.clusters:
                kind = DESCRIPTIONS
            else:
                continue
            yield Link(kind, offset, full, bool(document.clusters.get(offset, set()) & clusters_of[full]))


def _gold_links(document: GumDocument) -> Iterator[tuple[str, range]]:
    """Each third-person pronoun for something named, and each name that is a part or the initials of a longer one."""
    names_of: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for offset, name in document.names.items():
        for cluster in document.clusters[offset]:
            names_of[cluster].add(name)
    for token in (token for tokens in document.words.sentences for token in tokens):
        others = [name for cluster in document.clusters.get(token.start, ()) for name in names_of[cluster]]
        if token.form.lower() in FAMILIES and others:
            yield PRONOUNS, range(token.start, token.end)
        elif (name := document.names.get(token.start, ())) and any(
            set(name) < set(other) or (len(other) > 1 and name == (initials(" ".join(other)),)) for other in others
        ):
            length = len(" ".join(name))
            yield SHORT_NAMES, range(token.end - length, token.start + length)
