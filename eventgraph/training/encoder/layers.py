"""Transformer layers written for training on a CPU and for export to ONNX."""

from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

MASKED = -1e4
HEAD_WIDTH = 32
_POOL_SIZE = 1 << 22
# A CPU without these instructions emulates them, ten times slower than it runs float32.
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def half_precision() -> torch.autocast:
    """A context in which matrix products run in bfloat16, if the device is faster at it."""
    device = torch.get_default_device().type
    return torch.autocast(device, torch.bfloat16, enabled=device == "cuda" or (device == "cpu" and _HAS_BFLOAT16))


class PooledDropout(nn.Module):
    """Dropout that cuts its masks from one pool: drawing them afresh takes a tenth of a CPU's training time."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, values: Tensor) -> Tensor:
        size = values.numel()
        if not self.training or size >= _POOL_SIZE or not values.is_cpu:
            return functional.dropout(values, self.rate, self.training)
        start = int(torch.randint(_POOL_SIZE - size, ()))
        return values * _mask_pool(self.rate, values.dtype)[start : start + size].view(values.shape)


@cache
def _mask_pool(rate: float, dtype: torch.dtype) -> Tensor:
    draws = torch.rand(_POOL_SIZE, generator=torch.Generator().manual_seed(0))
    return ((draws >= rate) / (1 - rate)).to(dtype)


class _FusedAttention(torch.autograd.Function):
    """Exported as ONNX Runtime's one operator for it. Tracing needs only the shape of its result."""

    @staticmethod
    def forward(_: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        return states.new_zeros(*states.shape[:2], heads * HEAD_WIDTH)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        attended = graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads)
        return attended.setType(states.type().with_sizes([None, None, heads * HEAD_WIDTH]))


class TransformerLayer(nn.Module):
    """BERT's layer. Attention is spelt out because the fused kernel's backward pass is very slow on a CPU."""

    def __init__(self, width: int, inner_width: int, head_width: int = HEAD_WIDTH) -> None:
        super().__init__()
        self.head_width = head_width
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.attention_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, inner_width)
        self.contract = nn.Linear(inner_width, width)
        self.output_norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = PooledDropout(0.1)

    def forward(self, states: Tensor, padding: Tensor, wanted: Tensor | None = None) -> Tensor:
        """`padding` is (rows, 1, 1, length): 0 at a real position and `MASKED` elsewhere.

        `wanted` numbers positions through all the rows. With it, only those are worked out.
        """
        linear, heads = self.query_key_value, self.attended.in_features // self.head_width
        if torch.onnx.is_in_onnx_export():  # one sentence at a time, so with no padding
            attended = _FusedAttention.apply(states, linear.weight.T, linear.bias, heads)
        else:
            shape = states.shape[0], states.shape[1], 3, heads, self.head_width
            query, key, value = linear(states).view(shape).permute(2, 0, 3, 1, 4).unbind(0)
            scores = (query * self.head_width**-0.5) @ key.transpose(-1, -2)
            attended = ((scores + padding.to(scores.dtype)).softmax(-1) @ value).transpose(1, 2).flatten(2)
        if wanted is not None:
            states, attended = (functional.embedding(wanted, each.flatten(0, 1)) for each in (states, attended))
        states = self.attention_norm(states + self.dropout(self.attended(attended)))
        output: Tensor = self.output_norm(states + self.dropout(self.contract(functional.gelu(self.expand(states)))))
        return output


def feed_forward(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), PooledDropout(0.15))
