"""Tables 8, 11 and 12 of Li et al., with what the candidates cover and how well confidence is calibrated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from eventgraph.evaluation.pipeline_model import decide_locally
from eventgraph.evaluation.statistics import calibration_error, f1_interval
from eventgraph.evaluation.table import Table
from eventgraph.extraction.candidates import EncoderCandidates
from eventgraph.extraction.extractor import Extractor
from eventgraph.extraction.local import EventOption
from eventgraph.extraction.mentions import tree_mentions
from eventgraph.schema.types import Schema
from eventgraph.training.fitting.proposals import Analysed, as_triggers, propose, propose_given_types
from eventgraph.training.fitting.scoring import (
    Counts,
    Predictions,
    Scope,
    Scores,
    outcomes,
    precision_recall_f1,
    predict,
    score,
)

MEASURES = ("precision", "recall", "F1", "95% interval")


class EventReport:
    """Unless a row says otherwise: the paper's types and roles, exact spans, and the sentences that hold an event."""

    def __init__(self, parts: list[Analysed], extractor: Extractor, schema: Schema) -> None:
        self._parts, self._extractor, self._schema, self._scope = parts, extractor, schema, Scope.of_paper(schema)
        self.proposals = propose(parts, extractor.local)
        self._predictions = predict(self.proposals, extractor.decide)
        self._joint = score(self._predictions, self._scope)

    def identification(self) -> Table:
        names = (
            "trigger identification",
            "trigger classification",
            "argument identification",
            "argument classification",
        )
        rows = [
            [name, *map(str, counts.sum(0)[:0:-1]), *measures(counts)]
            for name, counts in zip(names, self._joint, strict=True)
        ]
        title = f"Table 8. {len(self._joint.triggers)} sentences with events; the paper's types and roles; exact spans"
        return Table(title, ("", "gold", "extracted", *MEASURES), rows)

    def classification(self, paper: Extractor | None) -> Table:
        rows = list(self._model_rows("", self._extractor))
        wider = {
            "joint, all annotated sentences": Scope.of_paper(self._schema, all_sentences=True),
            "joint, all roles": Scope.of_paper(self._schema, all_roles=True),
        }
        for name, scope in wider.items():
            rows += _rows(name, score(self._predictions, scope))
        rows += _rows(
            "joint, without words that FrameNet lacks", score(_on_framenets_words(self._predictions), self._scope)
        )
        rows += self._model_rows(", the paper's features alone", paper) if paper else []
        return Table(
            "Table 11. Classification", ("", "model", *MEASURES), sorted(rows, key=lambda row: row[0] != "triggers")
        )

    def formulas(self) -> Table:
        network, whole = self._extractor.network, (self._joint.triggers, self._joint.arguments)
        rows = [["joint", *(cell for counts in whole for cell in (measures(counts)[2], "")), ""]]
        for formula in network.formulas:
            others = replace(network, formulas=[other for other in network.formulas if other is not formula])
            scores = score(predict(self.proposals, replace(self._extractor, network=others).decide), self._scope)
            without = scores.triggers, scores.arguments
            gains = [f1_interval(*pair) for pair in zip(whole, without, strict=True)]
            cells = [
                cell
                for counts, gain in zip(without, gains, strict=True)
                for cell in (measures(counts)[2], "{:+.1f} to {:+.1f}".format(*gain))
            ]
            verdict = "yes" if any(low > 0 for low, _ in gains) else "no clear effect"
            rows.append(
                [f"without {formula.name}", *cells, "no, it harms" if any(high < 0 for _, high in gains) else verdict]
            )
        header = ("", "trigger F1", "formula's gain", "argument F1", "formula's gain", "does it help?")
        return Table("Table 12. Each formula removed, with the 95% interval of what it adds", header, rows)

    def coverage(self) -> Table:
        candidates, roles = self._extractor.local.candidates, self._scope.roles
        assert isinstance(candidates, EncoderCandidates)
        covered: dict[str, list[bool]] = {}
        for part in self._parts:
            sentence, events = part.sentence, part.events(roles)
            listed = {
                (*found[:2], sense.frame)
                for found in candidates.lexicon.candidates(sentence.words)
                for sense in found.senses
            }
            kept = {
                (*trigger[:2], sense.frame) for trigger in candidates.triggers(sentence) for sense, _ in trigger.options
            }
            mentions = {sentence.characters(*span) for span in tree_mentions(sentence)}
            for (event, each), fillers in zip(
                events.items(), candidates.fillers(sentence, as_triggers(events)), strict=True
            ):
                spans = {sentence.characters(filler.start, filler.end) for filler in fillers}
                gold = [span for role, span in each.fillers or () if role in roles[each.frame]]
                for name, hits in {
                    "triggers with their type: in the lexicon": [event in listed],
                    "triggers with their type: after pruning": [event in kept],
                    "fillers: among the tree's mentions": [span in mentions for span in gold],
                    "fillers: those and the encoder's best spans": [span in mentions or span in spans for span in gold],
                    "fillers: after pruning": [span in spans for span in gold],
                }.items():
                    covered.setdefault(name, []).extend(hits)
        rows = [[name, f"{100 * sum(hits) / len(hits):.1f}"] for name, hits in covered.items()]
        return Table("Gold items that the candidates cover", ("", "%"), rows)

    def calibration(self) -> Table:
        scopes = self._scope, replace(self._scope, all_sentences=True)
        errors = [
            [
                f"{calibration_error([(found.confidence, is_right) for found, is_right in judged]):.3f}"
                for judged in outcomes(self._predictions, scope)
            ]
            for scope in scopes
        ]
        rows = [
            [name, *cells]
            for name, cells in zip(("sentences that hold an event", "all annotated sentences"), errors, strict=True)
        ]
        return Table("Expected calibration error", ("", "events", "fillers of right events"), rows)

    def _model_rows(self, suffix: str, extractor: Extractor) -> Iterator[list[str]]:
        proposals = self.proposals if extractor is self._extractor else propose(self._parts, extractor.local)
        for name, decide in (
            ("local", partial(decide_locally, prior=extractor.network.prior)),
            ("joint", extractor.decide),
        ):
            yield from _rows(name + suffix, score(predict(proposals, decide), self._scope))
        given = predict(propose_given_types(self._parts, extractor.local, self._scope.roles), extractor.decide)
        yield _rows(f"joint, given gold types{suffix}", score(given, self._scope))[1]


def _on_framenets_words(predictions: Predictions) -> Predictions:
    """FrameNet's annotators could not mark a word that we have added, so an event on one always counts as wrong."""

    def is_added(option: EventOption) -> bool:
        return any(sense.frame == option.type and sense.is_expanded for sense, _ in option.trigger.options)

    return {gold: [each for each in found if not is_added(each[1].option)] for gold, found in predictions.items()}


def _rows(model: str, scores: Scores) -> list[list[str]]:
    return [["triggers", model, *measures(scores.triggers)], ["arguments", model, *measures(scores.arguments)]]


def measures(counts: Counts) -> list[str]:
    return [*(f"{value:.1f}" for value in precision_recall_f1(counts)), "{:.1f} to {:.1f}".format(*f1_interval(counts))]
