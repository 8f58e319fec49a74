"""Whether a predicate happened, on the It Happened ratings of EWT."""

from collections.abc import Iterator
from pathlib import Path

from eventgraph.evaluation.table import Table
from eventgraph.events import Status
from eventgraph.interpretation.status import event_status
from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Sentence
from eventgraph.training.corpora.knowledge import Tokenised
from eventgraph.training.corpora.treebanks import rated_predicates, read_treebank


def happened_or_not(data: Path, split: str, analyser: Analyser) -> Table:
    rated = list(rated_words(data, split, analyser))
    systems = {
        "always yes": lambda sentence, word: True,
        "the encoder alone": lambda sentence, word: sentence.happened[word] > 0.5,
        "status is asserted": lambda sentence, word: event_status(sentence, word, word + 1) is Status.ASSERTED,
    }
    rows = []
    for name, says_yes in systems.items():
        right = sum(says_yes(sentence, word) == happened for sentence, word, happened in rated)  # type: ignore[no-untyped-call]
        rows.append([name, str(len(rated)), f"{100 * right / len(rated):.1f}"])
    return Table("Happened or not, where the raters of uds-ih2 agree", ("", "predicates", "accuracy"), rows)


def rated_words(data: Path, split: str, analyser: Analyser) -> Iterator[tuple[Sentence, int, bool]]:
    treebank = list(read_treebank(data / "ud-ewt" / f"{split}.conllu"))
    for number, ratings in rated_predicates(data, split, treebank, least_raters=2).items():
        words = Tokenised("")
        words.add(word["form"] for word in treebank[number])
        places = [(sentence, word) for sentence in words.analysed(analyser) for word in range(len(sentence.tokens))]
        yield from ((*places[position], happened == "true") for position, happened in ratings.items())
