"""A model's scores on one part of FrameNet's full text. Runs on the base install."""

from pathlib import Path

from eventgraph.extraction.extractor import Extractor
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.types import load_schema
from eventgraph.training.framenet import annotated_parts, require_corpora
from eventgraph.training.scoring import Scores, analysed, score


def evaluate_model(data: Path, part: str, model_path: Path | None) -> Scores:
    model = ModelFolder(model_path)
    require_corpora("framenet_v17")
    return score(analysed(annotated_parts(data)[part], Analyser(model)), Extractor.load(model), load_schema())
