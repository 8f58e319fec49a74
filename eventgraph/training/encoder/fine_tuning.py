"""The long run: fine-tune the network, resumably, one process a core.

Each process takes its own steps, and every few steps they average their weights. On a small CPU that is faster than
threads, which wait for each other at every operation.
"""

import logging
import time
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import dataclass
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, multiprocessing

from eventgraph.training.cache import content_key
from eventgraph.training.corpora.examples import Example
from eventgraph.training.encoder.curriculum import Curriculum
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.losses import batch_losses
from eventgraph.training.encoder.network import Network

log = logging.getLogger(__name__)

_WARM_UP = 0.04
_STEPS_A_ROUND = 4
_ROUNDS_A_CHECKPOINT = 25


@dataclass(frozen=True)
class Stage:
    """One pass over a curriculum. The learning rates rise at first, and then fall to `last_share` of themselves."""

    name: str
    curriculum: Curriculum
    encoder_rate: float
    head_rate: float
    last_share: float = 0.0


@dataclass(frozen=True)
class Machine:
    processes: int = 1  # on a CPU
    device: str = "cpu"


def fine_tune(network: Network, labels: Labels, stage: Stage, seed: int, machine: Machine, work: Path) -> None:
    """Train `network` in place. Stopped and run again, it goes on from a checkpoint, and ends with the same weights."""
    batches = stage.curriculum.batches(f"{seed} {stage.name}")
    processes = machine.processes if machine.device == "cpu" else 1
    settings = stage.encoder_rate, stage.head_rate, stage.last_share, seed, processes
    checkpoint = work / f"{stage.name}-{content_key(network.state_dict().values(), batches, settings)}.pt"
    size = sum(weights.numel() for weights in network.parameters() if weights.requires_grad)
    board = torch.zeros(processes, size if processes > 1 else 0).share_memory_()  # type: ignore[no-untyped-call]
    team = _Team(board, multiprocessing.get_context("fork").Barrier(processes))
    if processes == 1:
        with torch.device(machine.device) if machine.device != "cpu" else nullcontext():
            _work(0, network.to(machine.device), labels, stage, batches, checkpoint, team)
    else:
        arguments = network, labels, stage, batches, checkpoint, team
        multiprocessing.start_processes(_work, arguments, processes, start_method="fork")  # type: ignore[attr-defined,no-untyped-call]
    network.cpu().load_state_dict(torch.load(checkpoint, map_location="cpu")["network"])


class _Team(NamedTuple):
    """What the processes share: a row of memory each, and a place to wait for each other."""

    board: Tensor
    barrier: Barrier

    @torch.no_grad()
    def average(self, tensors: list[Tensor], rank: int) -> None:
        """Replace each tensor by its mean over the processes."""
        if self.barrier.parties == 1:
            return
        shares = torch.split(self.board, [tensor.numel() for tensor in tensors], 1)
        for tensor, share in zip(tensors, shares, strict=True):
            share[rank] = tensor.view(-1)
        self.barrier.wait()
        for tensor, share in zip(tensors, shares, strict=True):
            torch.mean(share, 0, out=tensor.view(-1))
        self.barrier.wait()


def _work(
    rank: int,
    network: Network,
    labels: Labels,
    stage: Stage,
    batches: list[list[Example]],
    checkpoint: Path,
    team: _Team,
) -> None:
    optimiser = _optimiser(network, stage)
    rates = [group["lr"] for group in optimiser.param_groups]
    done, steps = 0, len(batches) // team.barrier.parties
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    network.train()
    totals: defaultdict[str, float] = defaultdict(float)
    started = time.monotonic()
    for step in range(done + 1, steps + 1):
        number = (step - 1) * team.barrier.parties + rank
        torch.manual_seed(number)
        progress = (step - 0.5) / steps
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(progress / _WARM_UP, 1 - progress * (1 - stage.last_share))
        losses = batch_losses(network, labels, stage.curriculum.pieces, batches[number])
        if losses:
            (torch.stack(list(losses.values())).sum() / 32).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad(set_to_none=False)
        for name, loss in losses.items():
            totals[name] += loss.item()
        if step % _STEPS_A_ROUND == 0 or step == steps:
            team.average([weights for weights in network.parameters() if weights.requires_grad], rank)
        if step % (_STEPS_A_ROUND * _ROUNDS_A_CHECKPOINT) == 0 or step == steps:
            # With one state for all, a resumed run takes the same steps as an unbroken one.
            for moment in ("exp_avg", "exp_avg_sq"):
                team.average([state[moment] for state in _states(optimiser)], rank)
            if rank == 0:
                _save(network, optimiser, step, checkpoint)
                means = " ".join(
                    f"{name} {total / (step - done):.1f}" for name, total in sorted(totals.items()) if total
                )
                log.info("%s, step %d of %d, %.0f s: %s", stage.name, step, steps, time.monotonic() - started, means)
            totals.clear()
            done = step


def _optimiser(network: Network, stage: Stage) -> torch.optim.AdamW:
    trained = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    pretrained = {name for name in trained if name.startswith("encoder.") and "cases" not in name}
    groups = [
        {"params": [trained[name] for name in trained if name in pretrained], "lr": stage.encoder_rate},
        {"params": [trained[name] for name in trained if name not in pretrained], "lr": stage.head_rate},
    ]
    for weights in trained.values():  # a head that a batch does not reach still steps, so all keep one step count
        weights.grad = torch.zeros_like(weights)
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def _states(optimiser: torch.optim.Optimizer) -> list[dict[str, Tensor]]:
    return [optimiser.state[weights] for group in optimiser.param_groups for weights in group["params"]]


def _save(network: Network, optimiser: torch.optim.Optimizer, done: int, checkpoint: Path) -> None:
    partial = checkpoint.with_suffix(".partial")
    torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": done}, partial)
    partial.replace(checkpoint)
