"""One document to its events."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from eventgraph.documents.document import Document
from eventgraph.errors import ModelError
from eventgraph.events import FRAMENET, Extraction
from eventgraph.extraction.explanation import explain
from eventgraph.extraction.extractor import Extractor
from eventgraph.interpretation.interpreter import Interpreter
from eventgraph.interpretation.linking_model import linking_of
from eventgraph.language.analyser import Analyser
from eventgraph.language.passages import passages
from eventgraph.language.sentence import Sentence
from eventgraph.language.stanza_analyser import StanzaAnalyser
from eventgraph.model_folder import ModelFolder
from eventgraph.version import VERSION


class Reader(NamedTuple):
    """What a pipeline is built from: small enough to send to a worker, and to cache by."""

    model: Path | None  # None is the built-in one, wherever a worker has it
    version: str  # of the model's files, so that a retrained folder is not taken for the old one
    analyser: str = "builtin"
    stanza_dir: Path | None = None
    stanza_version: str = ""  # of that folder's files
    schema: str = FRAMENET
    release: str = VERSION

    def __str__(self) -> str:
        """Return the words that a store notes beside each document."""
        return (
            f"eventgraph {self.release}, model {self.version}, analyser {self.analyser} {self.stanza_version}".strip()
        )

    def load_analyser(self) -> Analyser:
        model = ModelFolder(self.model)
        return StanzaAnalyser(model, self.stanza_dir) if self.analyser == "stanza" else Analyser(model)


class Pipeline:
    def __init__(self, reader: Reader) -> None:
        if (ModelFolder(reader.model).version, VERSION) != (reader.version, reader.release):
            raise ModelError(f"A worker has another release or model than the job, which is {reader}.")
        self.analyser, self._schema = reader.load_analyser(), reader.schema
        self.linking = linking_of(ModelFolder(reader.model))
        if reader.schema == FRAMENET:
            self.extractor = Extractor.load(ModelFolder(reader.model))
        else:
            from eventgraph.extraction.semafor.model import Semafor  # it brings in SciPy, which is slow to import

            self.extractor = Semafor.load(ModelFolder(reader.model)).extractor()

    def extract(self, document: Document, explaining: bool = False) -> Extraction:
        return self.extract_from(document, self.analyser.analyse(document.text), explaining)

    def extract_from(self, document: Document, sentences: Iterable[Sentence], explaining: bool = False) -> Extraction:
        interpreter, timeouts = Interpreter(document, self._schema, self.linking), 0
        for passage in passages(sentences):
            decided = self.extractor.extract(passage)
            timeouts += decided.timeouts
            for sentence, decisions in zip(passage, decided.sentences, strict=True):
                explanations = [explain(self.extractor, sentence, each) if explaining else None for each in decisions]
                interpreter.read(sentence, decisions, explanations)
        return Extraction(document, interpreter.events(), timeouts, self._schema)
