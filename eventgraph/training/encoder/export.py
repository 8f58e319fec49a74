"""A trained network as the int8 ONNX graphs of a model folder."""

import warnings
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sklearn.decomposition import PCA
from torch import Tensor, nn

from eventgraph.language.analyser import TAG_COLUMNS
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.network import WIDTH, Network, role_log_totals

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
        statuses = scores["status"][0].log_softmax(-1)
        return vectors[0], word_vectors, tags, arcs[0].log_softmax(-1), happened, statuses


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
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.roles = network.roles
        self.frame_vectors = _Int8Table(network.frames.frame_vectors())
        self.role_vectors = _Int8Table(network.roles.role_vectors(torch.arange(len(network.roles.parts))))

    def forward(self, vectors: Tensor, spans: Tensor, types: Tensor, roles: Tensor) -> tuple[Tensor, ...]:
        """As `RoleScorer`, normalised so that start + end + pair, and absent, are log-probabilities."""
        is_word = torch.ones_like(vectors[None, :, 0], dtype=torch.bool)
        scores = self.roles(vectors[None], is_word, spans, self.frame_vectors(types), self.role_vectors(roles))
        starts, ends, pairs, absent = scores
        totals = role_log_totals(*scores)
        return starts - totals[..., None], ends, pairs, absent - totals


def export_network(network: Network, labels: Labels, folder: Path) -> None:
    """Write the three graphs. They score all frames and slots, events or not, so `restore` can read everything back."""
    folder.mkdir(parents=True, exist_ok=True)
    network = deepcopy(network).eval().requires_grad_(False)
    axes = _main_axes(network.encoder.pieces.weight)
    network.encoder.pieces = _Int8Table(network.encoder.pieces.weight)  # type: ignore[assignment]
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
        ("vectors", "word_vectors", "tags", "arcs", "happened", "statuses"),
        folder / "encoder.onnx",
    )
    _export(_FramesGraph(network), sentence, ("scores",), folder / "frames.onnx")
    _export(
        _RolesGraph(network),
        sentence | {"types": (ones[0, :2], {0: "triggers"}), "roles": (spans.clone(), {0: "triggers", 1: "roles"})},
        ("starts", "ends", "pairs", "absent"),
        folder / "roles.onnx",
    )


def _main_axes(table: Tensor) -> nn.Linear:
    """The embedding table's principal components, scaled so that a word's vector has a length of about one."""
    fitted = PCA(_WORD_VECTOR_WIDTH, svd_solver="covariance_eigh").fit(table.numpy())
    weight = torch.from_numpy(fitted.components_ / (fitted.explained_variance_[:, None] * _WORD_VECTOR_WIDTH) ** 0.5)
    axes = nn.Linear(WIDTH, _WORD_VECTOR_WIDTH)
    axes.load_state_dict({"weight": weight, "bias": -weight @ torch.from_numpy(fitted.mean_)})
    return axes


def _export(
    graph: nn.Module, inputs: dict[str, tuple[Tensor, dict[int, str]]], outputs: Sequence[str], path: Path
) -> None:
    """`inputs` holds an example of each input and the names of its axes that vary."""
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = Path(scratch, path.name)
        torch.onnx.export(
            graph.eval(),
            tuple(example for example, _ in inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=list(outputs),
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
