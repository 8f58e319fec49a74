"""Everything in a model folder's linking.json."""

from pathlib import Path

from eventgraph.errors import ModelError
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.model_folder import ModelFolder, write_manifest, write_table
from eventgraph.pipeline import Pipeline, Reader
from eventgraph.schema.types import load_schema
from eventgraph.training.corpora.ecb import labelled_ecb
from eventgraph.training.corpora.knowledge import analysed_gum
from eventgraph.training.corpora.news import articles
from eventgraph.training.fitting.occurrences import fit_occurrences, rarities, related_types
from eventgraph.training.fitting.pronouns import fit_pronouns

# Chosen on GUM's dev documents, and by cross-validation over ECB+'s fitting topics.
_PRONOUN_THRESHOLD, _OCCURRENCE_THRESHOLD = 0.55, 0.35


def fit_linking(data: Path, folder: Path) -> None:
    """Fit the tables to what the folder's model reads, and write them to that folder."""
    model = ModelFolder(folder)
    if model.schema:
        raise ModelError(
            f"The model in {folder} is of the schema {model.schema}, and always links as the built-in one."
        )
    pipeline = Pipeline(Reader(model.path, model.version))
    fitted = dict(pipeline.linking.table)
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
    write_table(folder, "linking", fitted)
    write_manifest(folder)
