"""Everything in interpretation/weights.json."""

import json
from pathlib import Path

from eventgraph.interpretation.linking_model import WEIGHTS_FILE, LinkingModel, built_in_linking
from eventgraph.model_folder import ModelFolder
from eventgraph.pipeline import Pipeline, Reader
from eventgraph.schema.types import load_schema
from eventgraph.training.corpora.ecb import labelled_ecb
from eventgraph.training.corpora.knowledge import analysed_gum
from eventgraph.training.corpora.news import articles
from eventgraph.training.fitting.occurrences import fit_occurrences, rarities, related_types
from eventgraph.training.fitting.pronouns import fit_pronouns

# Chosen on GUM's dev documents, and by cross-validation over ECB+'s fitting topics.
_PRONOUN_THRESHOLD, _OCCURRENCE_THRESHOLD = 0.65, 0.35


def fit_linking(data: Path) -> None:
    model = ModelFolder()
    pipeline = Pipeline(Reader(model.path, model.version))
    fitted = dict(built_in_linking().table)
    fitted |= {"rarity": rarities(articles(data / "wikinews")), "related_types": related_types(load_schema())}
    fitted["pronouns"] = {
        "threshold": _PRONOUN_THRESHOLD,
        "weights": fit_pronouns(analysed_gum(data, "train", pipeline.analyser)),
    }
    pipeline.linking = LinkingModel(fitted)  # occurrences are fitted to what the new tables give
    fitted["occurrences"] = {
        "threshold": _OCCURRENCE_THRESHOLD,
        **fit_occurrences(labelled_ecb(data / "ecbplus", False, pipeline), pipeline.linking),
    }
    lines = (f"{json.dumps(name)}: {json.dumps(part, separators=(',', ':'))}" for name, part in sorted(fitted.items()))
    WEIGHTS_FILE.write_bytes(("{" + ",\n".join(lines) + "}\n").encode())
