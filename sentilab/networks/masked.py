"""BERT and RoBERTa as a backbone: the label word fills masks after the text."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
lazy from transformers import PreTrainedTokenizerBase

from sentilab.networks.attention import PrefixStates, attend
from sentilab.networks.backbone import Backbone
from sentilab.networks.packing import Ids, Packed, Row, pack
from sentilab.networks.soft_prompt import SoftPrompts
from sentilab.networks.verbalizer import LabelWords


class MaskedBackbone(Backbone):
    def __init__(self, model: Any, tokenizer: PreTrainedTokenizerBase) -> None:
        super().__init__(model, tokenizer)
        self._is_bert = model.config.model_type == "bert"
        # RoBERTa counts positions from after its padding id.
        self._first_position = 0 if self._is_bert else model.config.pad_token_id + 1
        self.max_positions = model.config.max_position_embeddings - self._first_position
        self.opening = (tokenizer.cls_token_id,)
        self.separator = (tokenizer.sep_token_id,)

    def label_words(self, words: Sequence[str]) -> LabelWords:
        return LabelWords(self.tokenizer.words(words))

    def closing(self, cue: str, words: LabelWords, rest: str = "") -> Row:
        """`cue` comes before the masks, and `rest` after them."""
        cue_ids, rest_ids = self.tokenizer([cue, rest])
        masks = (self.tokenizer.pretrained.mask_token_id,) * words.length
        return Row(cue_ids + masks + rest_ids + self.separator, answer=len(cue_ids))

    def pair_closing(self, aspect: str) -> Row:
        second = self.tokenizer.mid_sentence([aspect])[0] + self.separator
        if self._is_bert:
            return Row(self.separator + second, second=len(second))
        return Row(self.separator * 2 + second)

    def stacks(self) -> list[nn.Module]:
        return [self.model.base_model.encoder]

    def freeze_head(self) -> None:
        """For callers that read `answer_states` only. DDP waits for every trainable weight."""
        body = set(self.model.base_model.parameters())
        for parameter in set(self.model.parameters()) - body:
            parameter.requires_grad_(False)

    def freeze_lower(self, share: float) -> None:
        """The embeddings, and this share of the layers."""
        body = self.model.base_model
        for part in (body.embeddings, *body.encoder.layer[: round(share * self.depth)]):
            part.requires_grad_(False)

    def forward(
        self,
        rows: Sequence[Row],
        words: LabelWords,
        soft: SoftPrompts | None = None,
        prefixes: PrefixStates | None = None,
    ) -> Tensor:
        states = self._transformed(self.answer_states(rows, words.length, soft, prefixes))
        scores = words(states[:, None], self.model.get_output_embeddings())
        # By the mean over a word's tokens, or the shortest word would always win.
        return scores * words.length / words.real.sum(-1)

    def mask_logits(self, rows: Sequence[Ids]) -> Tensor:
        """`[masks, vocabulary]`, for every mask of every row, in order."""
        states, starts = self.token_states(rows)
        mask = self.tokenizer.pretrained.mask_token_id
        places = [
            start + at
            for start, ids in zip(starts, rows, strict=True)
            for at, token in enumerate(ids)
            if token == mask
        ]
        return self.model.get_output_embeddings()(self._transformed(states[places]))

    def token_states(self, rows: Sequence[Ids]) -> tuple[Tensor, list[int]]:
        """The last layer's, `[tokens, width]`, and where among them each row begins."""
        packed = pack(list(map(Row, rows)), self.model.device)
        return self._encode(packed, None, None, {}), packed.starts

    def first_token_attention(self, rows: Sequence[Ids]) -> list[Tensor]:
        """For each row, `[layers, heads, tokens]`: how much its first token attends to each."""
        packed = pack(list(map(Row, rows)), self.model.device)
        starts, heads = packed.starts, self.model.config.num_attention_heads
        queries, keys = [], []

        def watch(attention: Any, states: Tensor, key: Tensor) -> None:
            queries.append(attention.query(states[starts]) * attention.attention_head_size**-0.5)
            keys.append(key)

        self._encode(packed, 1, None, {}, watch)
        query, key = (torch.stack(x, 1).float().unflatten(-1, (heads, -1)) for x in (queries, keys))
        return [
            (own * key[start : start + len(ids)]).sum(-1).softmax(0).permute(1, 2, 0)
            for own, start, ids in zip(query, starts, rows, strict=True)
        ]

    def _transformed(self, states: Tensor) -> Tensor:
        if self._is_bert:
            return self.model.cls.predictions.transform(states)
        head = self.model.lm_head
        return head.layer_norm(nn.functional.gelu(head.dense(states)))

    def answer_states(
        self,
        rows: Sequence[Row],
        length: int,
        soft: SoftPrompts | None = None,
        prefixes: PrefixStates | None = None,
    ) -> Tensor:
        """The last layer's states at each row's answer: `[rows, length, width]`."""
        prefixes = {} if prefixes is None else prefixes
        packed = pack(rows, self.model.device, known=prefixes)
        states = self._encode(packed, length, soft, prefixes)
        return states.view(len(rows), length, -1)[packed.restore]

    def _encode(
        self,
        packed: Packed,
        length: int | None,
        soft: SoftPrompts | None,
        prefixes: PrefixStates,
        watch: Callable[[Any, Tensor, Tensor], None] | None = None,
    ) -> Tensor:
        """The last layer's states at `length` tokens of each answer, or else at every token."""
        states = self._embed(packed, soft)
        for index, layer in enumerate(self.model.base_model.encoder.layer):
            if soft is not None:
                states = soft.shift(states, packed, index)
            attention = layer.attention.self
            key, value = attention.key(states), attention.value(states)
            is_last = index == self.depth - 1
            if watch:
                watch(attention, states, key)
            if is_last and length:  # nothing reads the other positions
                span = torch.arange(length, device=states.device)
                states = states[(packed.answer_at[:, None] + span).flatten()]
            mixed = attend(
                attention.query(states),
                key,
                value,
                packed,
                prefixes,
                layer=index,
                heads=attention.num_attention_heads,
                dropout_rate=attention.dropout.p if self.training else 0.0,
                scale=attention.attention_head_size**-0.5,
                answer_length=length if is_last else None,
            )
            states = layer.attention.output(mixed, states)
            states = layer.output(layer.intermediate(states), states)
        return states

    def _embed(self, packed: Packed, soft: SoftPrompts | None) -> Tensor:
        embeddings = self.model.base_model.embeddings
        states = embeddings.word_embeddings(packed.ids)
        if soft is not None:
            states = soft.insert(states, packed)
        states = states + embeddings.token_type_embeddings(packed.segments)
        states = states + embeddings.position_embeddings(packed.positions + self._first_position)
        return embeddings.dropout(embeddings.LayerNorm(states))
