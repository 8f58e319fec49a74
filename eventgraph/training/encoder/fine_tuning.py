"""The long run: fine-tune the network, resumably, one process a core.

Each process takes its own steps, and every few steps they average their weights. On a small CPU that is faster than
threads, which wait for each other at every operation.
"""

import logging
import time
from collections import Counter
from dataclasses import dataclass
from multiprocessing.synchronize import Barrier
from pathlib import Path

import torch
from torch import Tensor, multiprocessing

from eventgraph.language.pieces import WordPieces
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.encoder.curriculum import Pool, epoch_batches
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.losses import batch_losses
from eventgraph.training.encoder.network import Network

log = logging.getLogger(__name__)

_ENCODER_RATE = 2.5e-4
_HEAD_RATE = 1.5e-3
_WARM_UP = 0.02
_STEPS_A_ROUND = 4
_ROUNDS_A_CHECKPOINT = 100


@dataclass(frozen=True)
class Run:
    """Everything that settles the result. The same run, resumed or not, gives the same weights."""

    labels: Labels
    pools: list[Pool]
    lexicon: TriggerLexicon
    epochs: int
    seed: int
    processes: int


def fine_tune(network: Network, run: Run, checkpoint: Path) -> None:
    """Train `network` in place, going on from `checkpoint` if there is one."""
    size = sum(weights.numel() for weights in network.parameters() if weights.requires_grad)
    board = torch.zeros(run.processes, size).share_memory_()  # type: ignore[no-untyped-call]
    barrier = multiprocessing.get_context("fork").Barrier(run.processes)
    arguments = network, run, checkpoint, board, barrier
    multiprocessing.start_processes(_work, arguments, run.processes, start_method="fork")  # type: ignore[attr-defined,no-untyped-call]
    network.load_state_dict(torch.load(checkpoint)["network"])


def _work(rank: int, network: Network, run: Run, checkpoint: Path, board: Tensor, barrier: Barrier) -> None:
    torch.set_num_threads(1)
    pieces = WordPieces(run.labels.vocabulary)
    optimiser = _optimiser(network)
    rates = [group["lr"] for group in optimiser.param_groups]
    done = (0, 0)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    network.train()
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for epoch in range(done[0], run.epochs):
        batches = epoch_batches(run.pools, epoch, run.seed, pieces, run.lexicon)[rank :: run.processes]
        steps = _agreed_minimum(len(batches), rank, board, barrier)
        for step in range(done[1] if epoch == done[0] else 0, steps):
            torch.manual_seed(hash((run.seed, epoch, step, rank)))
            progress = (epoch + (step + 0.5) / steps) / run.epochs
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(progress / _WARM_UP, 1 - progress)
            losses = batch_losses(network, run.labels, pieces, batches[step])
            (torch.stack(list(losses.values())).sum() / 32).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad(set_to_none=False)
            totals.update({"steps": 1} | {name: round(loss.item() * 100) for name, loss in losses.items()})
            is_last = step + 1 == steps
            if (step + 1) % _STEPS_A_ROUND == 0 or is_last:
                _average([weights for weights in network.parameters() if weights.requires_grad], rank, board, barrier)
            if (step + 1) % (_STEPS_A_ROUND * _ROUNDS_A_CHECKPOINT) == 0 or is_last:
                # With one state for all, a resumed run takes the same steps as an unbroken one.
                for moment in ("exp_avg", "exp_avg_sq"):
                    _average([state[moment] for state in _states(optimiser)], rank, board, barrier)
                if rank == 0:
                    _save(network, optimiser, (epoch + 1, 0) if is_last else (epoch, step + 1), checkpoint)
                    count = totals.pop("steps")
                    means = " ".join(f"{name} {total / count / 100:.2f}" for name, total in sorted(totals.items()))
                    log.info("%.1f%% after %.0f s: %s", 100 * progress, time.monotonic() - started, means)
                totals.clear()


def _optimiser(network: Network) -> torch.optim.AdamW:
    trained = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    pretrained = {name for name in trained if name.startswith("encoder.") and "cases" not in name}
    groups = [
        {"params": [trained[name] for name in trained if name in pretrained], "lr": _ENCODER_RATE},
        {"params": [trained[name] for name in trained if name not in pretrained], "lr": _HEAD_RATE},
    ]
    for weights in trained.values():  # a head that a batch does not reach still steps, so all keep one step count
        weights.grad = torch.zeros_like(weights)
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def _states(optimiser: torch.optim.Optimizer) -> list[dict[str, Tensor]]:
    return [optimiser.state[weights] for group in optimiser.param_groups for weights in group["params"]]


def _agreed_minimum(count: int, rank: int, board: Tensor, barrier: Barrier) -> int:
    board[rank, 0] = count
    barrier.wait()
    minimum = int(board[:, 0].min())
    barrier.wait()
    return minimum


@torch.no_grad()
def _average(tensors: list[Tensor], rank: int, board: Tensor, barrier: Barrier) -> None:
    """Replace each tensor by its mean over the processes."""
    shares = torch.split(board, [tensor.numel() for tensor in tensors], 1)
    for tensor, share in zip(tensors, shares, strict=True):
        share[rank] = tensor.view(-1)
    barrier.wait()
    for tensor, share in zip(tensors, shares, strict=True):
        torch.mean(share, 0, out=tensor.view(-1))
    barrier.wait()


def _save(network: Network, optimiser: torch.optim.Optimizer, done: tuple[int, int], checkpoint: Path) -> None:
    partial = checkpoint.with_suffix(".partial")
    torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": done}, partial)
    partial.replace(checkpoint)
