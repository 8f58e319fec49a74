"""A model folder's ONNX graphs, read back into a network that can be trained on and exported again."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor

from eventgraph.extraction.slots import role_of
from eventgraph.model_folder import ModelFolder
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.network import Network

_QUANTISED_OPERATORS = ("MatMulInteger", "QAttention")


@torch.no_grad()
def restore(network: Network, labels: Labels, model: ModelFolder) -> None:
    """Give `network` the model's weights. Tags, frames and roles that the model lacks keep the ones that they have."""
    model.verify()
    stored = {name: weights for graph in model.path.glob("*.onnx") for name, weights in _named_weights(graph)}
    for name, weights in network.state_dict().items():
        if name in stored and not name.startswith("tagger.output."):
            weights.copy_(stored[name])
    network.encoder.pieces.weight.copy_(stored["encoder.pieces.rows"] * stored["encoder.pieces.scales"])
    _restore_tags(network, model.table("language")["tags"], labels, stored)
    frames = model.table("frames")
    _restore_frames(network, [*frames["frames"], None], labels, stored)
    _restore_slots(network, frames["roles"], labels, stored["role_vectors.rows"] * stored["role_vectors.scales"])


def _restore_tags(network: Network, tags: dict[str, list[str]], labels: Labels, stored: dict[str, Tensor]) -> None:
    def rows(columns: dict[str, list[str]]) -> dict[tuple[str, str], int]:
        pairs = ((column, tag) for column, names in columns.items() if column != "deprel" for tag in names)
        return {pair: row for row, pair in enumerate(pairs)}

    theirs = rows(tags)
    for pair, row in rows(labels.tags).items():
        if pair in theirs:
            network.tagger.output.weight[row] = stored["tagger.output.weight"][theirs[pair]]
            network.tagger.output.bias[row] = stored["tagger.output.bias"][theirs[pair]]


def _restore_frames(network: Network, frames: list[str | None], labels: Labels, stored: dict[str, Tensor]) -> None:
    """The graph holds each frame's whole vector. What its description does not give is the frame's own part."""
    described = network.frames.frame_vectors() - network.frames.own
    for row, frame in enumerate(frames):
        if (index := labels.frame_ids.get(frame)) is not None:
            network.frames.own[index] = stored["output.weight"][row] - described[index]
            network.frames.bias[index] = stored["output.bias"][row]


def _restore_slots(network: Network, slots: dict[str, list[str]], labels: Labels, vectors: Tensor) -> None:
    """The graph holds each slot's whole vector. Its name's part is the mean of its namesakes, and the rest its own."""
    rows = {pair: row for row, pair in enumerate((frame, slot) for frame, names in slots.items() for slot in names)}
    namesakes: dict[str, list[int]] = {}
    for (_, slot), row in rows.items():
        namesakes.setdefault(slot, []).append(row)
    parts = network.roles.part_vectors.weight
    parts.zero_()
    for slot in labels.role_names:
        if alike := namesakes.get(slot) or namesakes.get(role_of(slot)):
            parts[labels.name_part(slot)] = vectors[alike].mean(0)
    # A slot's vector holds the own parts of the slots above it, which have fewer parts and so are settled first.
    for pair, index in sorted(
        labels.role_ids.items(), key=lambda item: int(network.roles.parts[item[1]].count_nonzero())
    ):
        if pair in rows:
            parts[1 + index] += vectors[rows[pair]] - network.roles.role_vectors(torch.tensor(index))


def _named_weights(path: Path) -> Iterator[tuple[str, Tensor]]:
    """Each weight of a graph as float32, under its name in the network."""
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)).float() for each in graph.initializer}
    yield from ((name.removeprefix("network."), array) for name, array in arrays.items())
    for node in graph.node:
        if node.op_type in _QUANTISED_OPERATORS:
            name = node.input[1].removesuffix("_quantized")
            weight = (arrays[node.input[1]] - arrays[f"{name}_zero_point"]) * arrays[f"{name}_scale"]
            yield _weight_name(node, name), weight.T


def _weight_name(node: onnx.NodeProto, initialiser: str) -> str:
    """The exporter renames most matrices, but names their node for its module: /parser/hidden/hidden.0/MatMul."""
    if ".weight" in initialiser:
        return initialiser.removeprefix("network.").removesuffix("_Transposed")
    steps = node.name.strip("/").split("/")
    module = [step for step, following in pairwise(steps) if not following.startswith(f"{step}.")]
    if node.op_type == "QAttention":
        module.append("query_key_value")
    return ".".join([*module, "weight"])
