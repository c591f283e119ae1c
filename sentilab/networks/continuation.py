"""Sample continuations from GPT-2, many at once, each as it would be alone."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
lazy import transformers

from sentilab.networks.linear import replace_linears
from sentilab.networks.packing import Ids, in_batches
from sentilab.networks.pretrained import load_pretrained
from sentilab.networks.tokenizing import PlainTokenizer

_TOP_K = 50  # transformers' default


class Continuer(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model, tokenizer = load_pretrained(transformers.AutoModelForCausalLM, folder)
        replace_linears(self.model)
        self.tokenizer = PlainTokenizer(tokenizer)
        self.requires_grad_(False)

    def forward(self, texts: Sequence[str], length: int, seed: int) -> list[str]:
        """Up to `length` tokens after each text. The same text and seed give the same tokens."""
        room = self.model.config.max_position_embeddings - length
        rows = [ids[-room:] for ids in self.tokenizer(texts)]
        sampled = in_batches(lambda some: self._sample(some, length, seed), rows)
        end = self.tokenizer.pretrained.eos_token_id
        return [self.tokenizer.text(ids[: [*ids, end].index(end)]) for ids in sampled]

    def _sample(self, rows: Sequence[Ids], length: int, seed: int) -> list[list[int]]:
        width, device = max(map(len, rows)), self.model.device
        ids = torch.tensor([(0,) * (width - len(row)) + row for row in rows], device=device)
        starts = torch.tensor([width - len(row) for row in rows], device=device)
        positions = torch.arange(width + length, device=device) - starts[:, None]
        chances = [random.Random(f"{seed}/{row}") for row in rows]
        draws = torch.tensor([[c.random() for c in chances] for _ in range(length)], device=device)
        cache, tokens = transformers.DynamicCache(config=self.model.config), []
        for end, draw in enumerate(draws, start=width):
            output = self.model(
                ids,
                attention_mask=positions[:, :end] >= 0,
                position_ids=positions[:, end - ids.shape[1] : end].clamp(min=0),
                cache=cache,
                use_cache=True,
                logits_to_keep=1,
            )
            ids = _drawn(output.logits[:, -1], draw)
            tokens.append(ids)
        return torch.cat(tokens, dim=1).tolist()


def _drawn(logits: Tensor, draws: Tensor) -> Tensor:
    """`[rows, 1]`: the token at which each row's uniform draw falls."""
    top = logits.float().topk(_TOP_K)
    passed = top.values.softmax(-1).cumsum(-1)[:, :-1] < draws[:, None]
    return top.indices.gather(1, passed.sum(1, keepdim=True))
