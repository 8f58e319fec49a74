"""The network as training finds it: MiniLM's weights, and what FrameNet's definitions and mappings give for free."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from eventgraph.language.pieces import MAX_WORDS, WordPieces
from eventgraph.language.tokens import tokenize
from eventgraph.training.corpora.frames import FrameInventory
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.network import Encoder, Network

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_LAYER_PARTS = {
    "attended": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


def base_vocabulary() -> list[str]:
    return Path(hf_hub_download(BASE_MODEL, "vocab.txt")).read_text(encoding="utf-8").rstrip("\n").split("\n")


def initial_network(labels: Labels, inventory: FrameInventory) -> Network:
    network = Network(labels).eval()
    network.encoder.load_state_dict(
        bert_state(load_file(hf_hub_download(BASE_MODEL, "model.safetensors")), network.encoder)
    )
    with torch.no_grad():
        network.frames.descriptions[:-1] = _description_vectors(network.encoder, labels, inventory)
        for role, index in labels.role_ids.items():
            parts = _role_parts(role, labels, inventory)[: network.roles.parts.shape[1]]
            network.roles.parts[index, : len(parts)] = torch.tensor(parts)
    return network


def bert_state(source: dict[str, torch.Tensor], encoder: Encoder) -> dict[str, torch.Tensor]:
    """The weights of a model in BERT's layout, under the names that `encoder` has for them."""
    first_segment = source["embeddings.token_type_embeddings.weight"][0]
    state = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "positions.weight": source["embeddings.position_embeddings.weight"] + first_segment,
        "cases.weight": torch.zeros_like(encoder.cases.weight),
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(len(encoder.layers)):
            ours, theirs = f"layers.{layer}", f"encoder.layer.{layer}"
            state |= {f"{ours}.{new}.{kind}": source[f"{theirs}.{old}.{kind}"] for new, old in _LAYER_PARTS.items()}
            projections = [source[f"{theirs}.attention.self.{name}.{kind}"] for name in ("query", "key", "value")]
            state[f"{ours}.query_key_value.{kind}"] = torch.cat(projections)
    return state


def _description_vectors(encoder: Encoder, labels: Labels, inventory: FrameInventory) -> torch.Tensor:
    pieces = WordPieces(labels.vocabulary)
    means = []
    for frame in labels.roles:
        words = [token.form for token in tokenize(inventory.descriptions[frame])][:MAX_WORDS]
        means.append(encoder(*map(torch.from_numpy, pieces.batch([words])))[0].mean(0))
    vectors = torch.stack(means)
    return torch.nn.functional.normalize(vectors - vectors.mean(0), dim=-1)


def _role_parts(role: tuple[str, str], labels: Labels, inventory: FrameInventory) -> list[int]:
    """Rows of the role table: the role's name, then the role and its ancestors, nearest first. Row 0 pads."""
    lineage = [role]
    for known in lineage:
        lineage += [parent for parent in inventory.related_roles.get(known, []) if parent not in lineage]
    return [labels.name_part(role[1]), *(1 + labels.role_ids[known] for known in lineage if known in labels.role_ids)]
