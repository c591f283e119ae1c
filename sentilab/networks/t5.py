"""T5 as a backbone: the decoder gives the label word."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
lazy from transformers import PreTrainedTokenizerBase
lazy from transformers.activations import NewGELUActivation

from sentilab.networks.attention import PrefixStates, attend, multi_head, with_prefixes
from sentilab.networks.backbone import Backbone
from sentilab.networks.packing import Block, Packed, Row, pack
from sentilab.networks.soft_prompt import SoftPrompts
from sentilab.networks.verbalizer import LabelWords


class T5Backbone(Backbone):
    opening = ()
    max_positions = math.inf  # its positions are relative

    def __init__(self, model: Any, tokenizer: PreTrainedTokenizerBase) -> None:
        super().__init__(model, tokenizer)
        self._end = (tokenizer.eos_token_id,)
        self._heads: int = model.config.num_heads
        for block in (*model.encoder.block, *model.decoder.block):
            dense = block.layer[-1].DenseReluDense
            if isinstance(dense.act, NewGELUActivation):
                dense.act = nn.GELU("tanh")  # the same function, in one kernel instead of eight

    def label_words(self, words: Sequence[str]) -> LabelWords:
        encoded = self.tokenizer.words(words)
        if len(set(map(len, encoded))) > 1:  # a word would always beat a longer one that it begins
            encoded = [ids + self._end for ids in encoded]
        return LabelWords(encoded)

    def closing(self, cue: str, words: LabelWords) -> Row:
        return Row(self._end)

    def pair_closing(self, aspect: str) -> Row:
        [ids] = self.tokenizer.mid_sentence([f"aspect: {aspect}"])
        return Row(ids + self._end)

    def stacks(self) -> list[nn.Module]:
        return [self.model.encoder.block, self.model.decoder.block]

    def forward(
        self,
        rows: Sequence[Row],
        words: LabelWords,
        soft: SoftPrompts | None = None,
        prefixes: PrefixStates | None = None,
    ) -> Tensor:
        prefixes = {} if prefixes is None else prefixes
        packed = pack(rows, self.model.device, known=prefixes)
        memory, padding = _padded(self._encode(packed, soft, prefixes), packed, prefixes)
        inputs = F.pad(words.ids[:, :-1], (1, 0), value=self.model.config.decoder_start_token_id)
        if words.length == 1:  # one decoder step answers for all words
            inputs = inputs[:1]
        states = self._decode(inputs, memory, padding)
        if getattr(self.model.config, "scale_decoder_outputs", False):  # the first T5's tied head
            states = states * self.width**-0.5
        return words(states[packed.restore], self.model.lm_head)

    def _encode(self, packed: Packed, soft: SoftPrompts | None, prefixes: PrefixStates) -> Tensor:
        encoder = self.model.encoder
        states = encoder.embed_tokens(packed.ids)
        if soft is not None:
            states = soft.insert(states, packed)
        states = encoder.dropout(states)
        longest = max(len(block.prefix) + block.width for block in packed.blocks)
        bias = encoder.block[0].layer[0].SelfAttention.compute_bias(longest, longest)
        masks = [_block_bias(bias, block) for block in packed.blocks]
        for index, block in enumerate(encoder.block):
            if soft is not None:
                states = soft.shift(states, packed, index)
            sublayer, feed_forward = block.layer
            attention, normed = sublayer.SelfAttention, sublayer.layer_norm(states)
            mixed = attend(
                attention.q(normed),
                attention.k(normed),
                attention.v(normed),
                packed,
                prefixes,
                layer=index,
                heads=self._heads,
                dropout_rate=self._dropout_rate,
                scale=1.0,
                masks=masks,
            )
            states = feed_forward(states + sublayer.dropout(attention.o(mixed)))
        return encoder.dropout(encoder.final_layer_norm(states))

    def _decode(self, inputs: Tensor, memory: Tensor, padding: Tensor) -> Tensor:
        """`[words, length]` decoder inputs to `[rows, words, length, width]` states."""
        decoder = self.model.decoder
        states = decoder.dropout(decoder.embed_tokens(inputs.expand(len(memory), -1, -1)))
        length = inputs.shape[1]
        bias = decoder.block[0].layer[0].SelfAttention.compute_bias(length, length)
        bias = bias + torch.full((length, length), -math.inf, device=bias.device).triu(1)
        for block in decoder.block:
            own, cross, feed_forward = block.layer
            attention, normed = own.SelfAttention, own.layer_norm(states).flatten(0, 1)
            q, k, v = attention.q(normed), attention.k(normed), attention.v(normed)
            mixed = attention.o(multi_head(q, k, v, self._heads, bias, self._dropout_rate, 1.0))
            states = states + own.dropout(mixed.view_as(states))
            queries = cross.layer_norm(states).flatten(1, 2)
            mixed = self._read_memory(cross.EncDecAttention, queries, memory, padding)
            states = feed_forward(states + cross.dropout(mixed.view_as(states)))
        return decoder.dropout(decoder.final_layer_norm(states))

    def _read_memory(
        self, attention: Any, queries: Tensor, memory: Tensor, padding: Tensor
    ) -> Tensor:
        """Cross-attention that projects the few queries instead of the many memory tokens."""
        q = attention.q(queries).unflatten(-1, (self._heads, -1))
        to_key, to_value = (
            linear.weight.unflatten(0, (self._heads, -1)) for linear in (attention.k, attention.v)
        )
        q = torch.einsum("rqhe,hew->rqhw", q, to_key)
        scores = q.flatten(1, 2) @ memory.mT + padding
        weights = F.dropout(scores.softmax(-1), self._dropout_rate)
        read = (weights @ memory).view_as(q)
        return attention.o(torch.einsum("rqhw,hew->rqhe", read, to_value).flatten(2))

    @property
    def _dropout_rate(self) -> float:
        return self.model.config.dropout_rate if self.training else 0.0


def _block_bias(bias: Tensor, block: Block) -> Tensor:
    """The block's part of a `[1, heads, n, n]` position bias, with its padding hidden."""
    start, end = len(block.prefix), len(block.prefix) + block.width
    bias = bias[:, :, start:end, :end].contiguous()
    return bias if block.padding is None else bias + block.padding


def _padded(states: Tensor, packed: Packed, prefixes: PrefixStates) -> tuple[Tensor, Tensor]:
    """`[rows, length, width]` with each row's prefix, and `[rows, 1, length]`, -inf on padding."""
    if torch.is_autocast_enabled(states.device.type):  # once, not in every decoder layer
        states = states.to(torch.get_autocast_dtype(states.device.type))
    longest = max(len(block.prefix) + block.width for block in packed.blocks)
    memory, padding = [], []
    parts = with_prefixes(states, packed, prefixes, "output")
    for block, part in zip(packed.blocks, parts, strict=True):
        if block.own_ids is None:
            rows, length, _ = part.shape
            mask = part.new_zeros(rows, 1, length) if block.padding is None else block.padding[:, 0]
            memory.append(F.pad(part, (0, 0, 0, longest - length)))
            padding.append(F.pad(mask, (0, longest - length), value=-math.inf))
    return torch.cat(memory), torch.cat(padding)
