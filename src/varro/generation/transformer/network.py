"""The network, for training. sampler.py computes the same function in numpy.

A decoder with rotary positions. Every block is reminded of the token, of the pair that it ends,
and of the author and form: look-ups cost almost nothing, which matters on a CPU.
Shapes: B windows, T tokens, W width, H heads.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.generation.transformer.model import EPSILON, HEAD, LOGIT_CAP, STYLE_SCALE, Dimensions


def _norm(x: Tensor) -> Tensor:
    return x * torch.rsqrt(x.float().square().mean(-1, keepdim=True) + EPSILON).to(x.dtype)


def _rotate(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    a, b = x.chunk(2, -1)
    return torch.cat([a * cos - b * sin, a * sin + b * cos], -1).to(x.dtype)


class DecoderLayer(nn.Module):
    def __init__(self, shape: Dimensions) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.tensor([1.0, 0.1, 0.1]))  # stream, token, pair
        self.attend = nn.Linear(shape.width, 3 * shape.width, bias=False)
        self.merge = nn.Linear(shape.width, shape.width, bias=False)
        self.expand = nn.Linear(shape.width, shape.hidden, bias=False)
        self.contract = nn.Linear(shape.hidden, shape.width, bias=False)
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.contract.weight)

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor, future: Tensor) -> Tensor:
        q, k, v = self.attend(_norm(x)).unflatten(-1, (3, -1, HEAD)).permute(2, 0, 3, 1, 4)
        q, k = _rotate(_norm(q), cos, sin), _rotate(_norm(k), cos, sin)  # (B, H, T, HEAD)
        # Written out, since PyTorch's fused attention is four times slower on a CPU in bfloat16.
        weights = (q @ k.mT * HEAD**-0.5 + future).softmax(-1).to(v.dtype)  # (B, H, T, T)
        x = x + self.merge((weights @ v).transpose(1, 2).flatten(2))
        out: Tensor = x + self.contract(self.expand(_norm(x)).relu().square())
        return out


class Decoder(nn.Module):
    cos: Tensor
    sin: Tensor
    future: Tensor

    def __init__(self, shape: Dimensions, authors: int, forms: int) -> None:
        super().__init__()
        self.shape = shape
        self.token = nn.Embedding(shape.tokens, shape.width)
        self.pair = nn.Embedding(shape.pairs, shape.width)
        self.author = nn.Embedding(authors, shape.layers * shape.width)
        self.form = nn.Embedding(forms, shape.layers * shape.width)
        self.blocks = nn.ModuleList(DecoderLayer(shape) for _ in range(shape.layers))
        self.head = nn.Linear(shape.width, shape.tokens, bias=False)
        for layer in (self.pair, self.author, self.form, self.head):
            nn.init.zeros_(layer.weight)
        future = torch.full((shape.context, shape.context), -torch.inf).triu(1)
        for name, table in zip(("cos", "sin", "future"), (*shape.rotations(), future), strict=True):
            self.register_buffer(name, torch.as_tensor(table), persistent=False)

    def forward(self, tokens: Tensor, authors: Tensor, forms: Tensor) -> Tensor:
        """Logits (B, T, tokens) for tokens (B, T), with an author and a form for each window."""
        length = tokens.shape[1]
        positions = self.cos[:length], self.sin[:length], self.future[:length, :length]
        x = token = _norm(self.token(tokens))  # (B, T, W)
        pair = self.pair(self.shape.pair(functional.pad(tokens, (1, -1)), tokens))
        styles = STYLE_SCALE * (self.author(authors) + self.form(forms))[:, None]
        for block, style in zip(self.blocks, styles.chunk(len(self.blocks), -1), strict=True):
            assert isinstance(block, DecoderLayer)
            x = block.mix[0] * x + block.mix[1] * token + block.mix[2] * pair + style
            x = block(x, *positions)
        logits = self.head(_norm(x)).float()
        return logits * torch.rsqrt(1 + (logits / LOGIT_CAP).square())
