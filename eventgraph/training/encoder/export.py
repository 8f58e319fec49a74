"""A trained network as the int8 ONNX graphs and the tables of a model folder."""

import warnings
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sklearn.decomposition import PCA
from torch import Tensor, nn

from eventgraph.language.analyser import TAG_COLUMNS
from eventgraph.model_folder import write_table
from eventgraph.schema.inflection import lemma_table
from eventgraph.schema.lexicon import Sense, TriggerLexicon
from eventgraph.schema.news_words import ADDED_UNITS
from eventgraph.schema.types import Schema
from eventgraph.training.corpora.frames import FrameInventory, inflected_lexicon
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.network import WIDTH, Network, role_log_totals
from eventgraph.training.fitting.noun_clusters import noun_clusters

_WORD_VECTOR_WIDTH = 32


class _Int8Table(nn.Module):
    """An embedding table with one scale a row; ONNX Runtime's own quantiser would use one for the whole table."""

    rows: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", table.detach().abs().amax(1, keepdim=True).clamp(min=1e-8) / 127)
        self.register_buffer("rows", (table.detach() / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].float() * self.scales[ids]


class _EncoderGraph(nn.Module):
    def __init__(self, network: Network, labels: Labels, axes: nn.Linear) -> None:
        super().__init__()
        self.network = network
        self.axes = axes
        self.happened = labels.tags["happened"].index("true")

    def forward(self, pieces: Tensor, cases: Tensor, starts: Tensor) -> tuple[Tensor, ...]:
        vectors = self.network.encoder(pieces, cases, starts)
        arcs, relations = self.network.parser(vectors, starts > 0)
        scores = self.network.tagger(vectors) | {"deprel": relations}
        tags = torch.cat([scores[column].argmax(-1) for column in TAG_COLUMNS])
        word_vectors = self.axes(self.network.encoder.pieces(pieces[0][starts[0]]))
        happened = scores["happened"][0].softmax(-1)[:, self.happened]
        return vectors[0], word_vectors, tags, arcs[0].log_softmax(-1), happened


class _FramesGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.frames = network.frames
        self.output = nn.Linear(WIDTH, len(network.frames.bias))
        self.output.load_state_dict({"weight": network.frames.frame_vectors(), "bias": network.frames.bias})

    def forward(self, vectors: Tensor, spans: Tensor) -> Tensor:
        """Log-probabilities among all frames, with None's score last on the same scale."""
        scores: Tensor = self.output(self.frames.features(vectors[None], spans))
        return scores - scores[:, :-1].logsumexp(-1, keepdim=True)


class _RolesGraph(nn.Module):
    def __init__(self, network: Network, frames: list[int], roles: list[int]) -> None:
        super().__init__()
        self.roles = network.roles
        self.frame_vectors = _Int8Table(network.frames.frame_vectors()[frames])
        self.role_vectors = _Int8Table(network.roles.role_vectors(torch.tensor(roles)))

    def forward(self, vectors: Tensor, spans: Tensor, types: Tensor, roles: Tensor) -> tuple[Tensor, ...]:
        """As `RoleScorer`, normalised so that start + end + pair, and absent, are log-probabilities."""
        is_word = torch.ones_like(vectors[None, :, 0], dtype=torch.bool)
        scores = self.roles(vectors[None], is_word, spans, self.frame_vectors(types), self.role_vectors(roles))
        starts, ends, pairs, absent = scores
        totals = role_log_totals(*scores)
        return starts - totals[..., None], ends, pairs, absent - totals


def export_network(network: Network, labels: Labels, inventory: FrameInventory, schema: Schema, folder: Path) -> None:
    """Write everything but `weights.json` and the manifest. `network` is spent afterwards."""
    folder.mkdir(parents=True, exist_ok=True)
    network.eval().requires_grad_(False)
    axes = _main_axes(network.encoder.pieces.weight)
    network.encoder.pieces = _Int8Table(network.encoder.pieces.weight)  # type: ignore[assignment]
    roles = {name: labels.roles[name] for name in schema.types}
    role_ids = [labels.role_ids[name, role] for name, names in roles.items() for role in names]
    ones, vectors = torch.ones(1, 7, dtype=torch.long), torch.zeros(5, WIDTH)
    spans = torch.tensor([[0, 1, 1], [0, 2, 3]])
    sentence = {"vectors": (vectors, {0: "words"}), "spans": (spans, {0: "triggers"})}
    _export(
        _EncoderGraph(network, labels, axes),
        {
            "pieces": (ones, {1: "pieces"}),
            "cases": (ones.clone(), {1: "pieces"}),
            "starts": (ones[:, :5].clone(), {1: "words"}),
        },
        folder / "encoder.onnx",
    )
    _export(_FramesGraph(network), sentence, folder / "frames.onnx")
    _export(
        _RolesGraph(network, [labels.frame_ids[name] for name in roles], role_ids),
        sentence | {"types": (ones[0, :2], {0: "triggers"}), "roles": (spans.clone(), {0: "triggers", 1: "roles"})},
        folder / "roles.onnx",
    )
    lexicon = _event_lexicon(inventory, schema)
    lemmas = {letter: lemma_table({*labels.vocabulary, *lexicon.senses}, letter.lower()) for letter in "NV"}
    write_table(folder, "language", {"vocabulary": labels.vocabulary, "tags": labels.tags, "lemmas": lemmas})
    senses = {sense: index for index, sense in enumerate(sorted({s for form in lexicon.senses.values() for s in form}))}
    forms = {form: [senses[sense] for sense in found] for form, found in lexicon.senses.items()}
    write_table(
        folder, "frames", {"frames": list(labels.roles), "roles": roles, "senses": list(senses), "forms": forms}
    )
    structure = {"relations": list(map(astuple, schema.relations)), "scenarios": schema.scenarios}
    write_table(folder, "structure", structure | {"entity types": noun_clusters(labels.vocabulary)})


def _main_axes(table: Tensor) -> nn.Linear:
    """The embedding table's principal components, scaled so that a word's vector has a length of about one."""
    fitted = PCA(_WORD_VECTOR_WIDTH, svd_solver="covariance_eigh").fit(table.numpy())
    weight = torch.from_numpy(fitted.components_ / (fitted.explained_variance_[:, None] * _WORD_VECTOR_WIDTH) ** 0.5)
    axes = nn.Linear(WIDTH, _WORD_VECTOR_WIDTH)
    axes.load_state_dict({"weight": weight, "bias": -weight @ torch.from_numpy(fitted.mean_)})
    return axes


def _event_lexicon(inventory: FrameInventory, schema: Schema) -> TriggerLexicon:
    """The forms that can trigger an event, each with its other senses too, which compete on None's side."""
    expanded = [Sense(name, unit, True) for name, entry in schema.types.items() for unit in entry.expanded_triggers]
    marked = (
        sense._replace(is_listed=sense.unit in ADDED_UNITS.get(sense.frame, ()))
        for sense in (*inventory.senses, *expanded)
    )
    senses = inflected_lexicon(marked).senses
    return TriggerLexicon(
        {form: found for form, found in senses.items() if any(s.frame in schema.types for s in found)}
    )


def _export(graph: nn.Module, inputs: dict[str, tuple[Tensor, dict[int, str]]], path: Path) -> None:
    """`inputs` holds an example of each input and the names of its axes that vary."""
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = Path(scratch, path.name)
        torch.onnx.export(
            graph.eval(),
            tuple(example for example, _ in inputs.values()),
            exact,
            input_names=list(inputs),
            dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
            opset_version=20,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow the 16-bit sums that processors without VNNI use.
        quantize_dynamic(
            exact,
            path,
            op_types_to_quantize=["Attention", "MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
