"""Cross-document event coreference on ECB+, with gold mentions and without gold topics."""

from collections.abc import Sequence

from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score

from eventgraph.evaluation.conll import MEASURES, coreference_scores
from eventgraph.evaluation.stores import temporary_store
from eventgraph.evaluation.table import Table
from eventgraph.graph.vocabulary import EG
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.training.corpora.ecb import LabelledDocument


def event_coreference(documents: Sequence[LabelledDocument], linking: LinkingModel) -> Table:
    chains = {node: chain for document in documents for node, chain in document.chains.items()}
    systems = {
        "same lemma within a cluster of documents": lemma_baseline(documents),
        "eventgraph": _stored(documents, linking),
    }
    rows = []
    for name, found in systems.items():
        scores = coreference_scores(list(chains.values()), [found[node] for node in chains])
        rows.append([name, *(f"{score:.1f}" for score in scores)])
    return Table(f"Occurrences of {len(chains)} mentions in ECB+", ("", *MEASURES), rows)


def lemma_baseline(documents: Sequence[LabelledDocument]) -> dict[str, object]:
    """Documents are clustered by TF-IDF, into the number of clusters with the best silhouette."""
    texts = [document.extraction.document.text for document in documents]
    vectors = TfidfVectorizer(stop_words="english", ngram_range=(1, 3), min_df=3, sublinear_tf=True).fit_transform(
        texts
    )
    distances = (1 - (vectors @ vectors.T).toarray()).clip(0)
    distances[range(len(texts)), range(len(texts))] = 0
    counts = range(2, len(texts) // 5)
    options = (
        AgglomerativeClustering(n, metric="precomputed", linkage="average").fit_predict(distances) for n in counts
    )
    clusters = max(options, key=lambda option: silhouette_score(distances, option, metric="precomputed"))
    return {
        node: (cluster, lemma)
        for document, cluster in zip(documents, clusters, strict=True)
        for node, lemma in document.lemmas.items()
    }


def _stored(documents: Sequence[LabelledDocument], linking: LinkingModel) -> dict[str, object]:
    """Return each event's occurrence, found through a real store, as `ingest` does it."""
    with temporary_store([each.extraction for each in documents], linking) as database, database.reading() as store:
        return {str(event): occurrence for event, occurrence in store.dataset().subject_objects(EG.occurrence)}
