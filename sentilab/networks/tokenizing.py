"""Text to token ids, where nothing that the text says can become a control token."""

from collections.abc import Sequence
from itertools import chain

lazy from transformers import PreTrainedTokenizerBase

from sentilab.errors import UserError
from sentilab.networks.packing import Ids

MAX_UNKNOWN_RATE = 0.3


class PlainTokenizer:
    def __init__(self, pretrained: PreTrainedTokenizerBase) -> None:
        self.pretrained = pretrained
        self._is_unknown: dict[str, bool] = {}  # by letter
        # `split_special_tokens` is not enough for sentencepiece, whose own vocabulary has `</s>`.
        self._spelled_out = {
            token_id: tuple(chain(*self._encode([token[:1], token[1:]])))
            for token in pretrained.all_special_tokens
            if (token_id := pretrained.convert_tokens_to_ids(token)) != pretrained.unk_token_id
        }

    def __call__(self, texts: Sequence[str]) -> list[Ids]:
        return [
            tuple(ids)
            if self._spelled_out.keys().isdisjoint(ids)
            else tuple(chain(*(self._spelled_out.get(i, (i,)) for i in ids)))
            for ids in self._encode(texts)
        ]

    def _encode(self, texts: Sequence[str]) -> list[list[int]]:
        return self.pretrained(
            list(texts),
            add_special_tokens=False,
            split_special_tokens=True,
            return_attention_mask=False,
            return_token_type_ids=False,
            verbose=False,
        )["input_ids"]

    def mid_sentence(self, texts: Sequence[str]) -> list[Ids]:
        """Texts that follow other words: RoBERTa spells their first word with its space."""
        return self([" " + text.replace("\N{NO-BREAK SPACE}", " ") for text in texts])

    def text(self, ids: Sequence[int]) -> str:
        return str(self.pretrained.decode(list(ids)))

    def words(self, words: Sequence[str]) -> list[Ids]:
        """Label words, which have to be known and to differ."""
        encoded = self.mid_sentence(words)
        spelled: dict[Ids, str] = {}
        for word, ids in zip(words, encoded, strict=True):
            if not ids or self.pretrained.unk_token_id in ids:
                raise UserError(
                    f"The backbone's vocabulary cannot spell the label word {word!r}. "
                    "Choose another in model.label_words, or another model/backbone."
                )
            if ids in spelled:
                raise UserError(
                    f"The label words {spelled[ids]!r} and {word!r} are the same to the backbone. "
                    "Give each label its own in model.label_words."
                )
            spelled[ids] = word
        return encoded

    def commonest(self, words: Sequence[str], limit: int) -> list[str]:
        """Of the words that are one token, those with the lowest ids: ids follow frequency."""
        encoded = zip(self.mid_sentence(words), words, strict=True) if words else ()
        whole = {ids[0]: word for ids, word in encoded if len(ids) == 1}
        whole.pop(self.pretrained.unk_token_id, None)
        return [whole[token] for token in sorted(whole)[:limit]]

    def check_coverage(self, texts: Sequence[str]) -> None:
        """Refuse texts in a script that the vocabulary cannot read."""
        rate = sum(self.unknown_letters(texts)) / max(1, sum(map(str.isalpha, chain(*texts))))
        if rate > MAX_UNKNOWN_RATE:
            raise UserError(
                f"The backbone turns {rate:.0%} of this text into unknown tokens. Train with a "
                "backbone for its language, such as model/backbone=bert_zh for Chinese."
            )

    def unreadable(self, texts: Sequence[str]) -> list[bool]:
        """Whether most of each text's letters are lost to the vocabulary."""
        counts = zip(texts, self.unknown_letters(texts), strict=True)
        return [lost > 0 and 2 * lost > sum(map(str.isalpha, text)) for text, lost in counts]

    def unknown_letters(self, texts: Sequence[str]) -> list[int]:
        """By letters: one unknown token can swallow a whole Chinese sentence.

        Emoji or a Latin brand name do not make a text unreadable.
        """
        letters = {each for each in set(chain(*texts)) if each.isalpha() and not each.isascii()}
        if new := [*letters - self._is_unknown.keys()]:
            # Doubled, since WordPiece spells a letter in another way inside a word.
            for letter, ids in zip(new, self._encode([2 * each for each in new]), strict=True):
                self._is_unknown[letter] = self.pretrained.unk_token_id in ids
        unknown = {letter for letter in letters if self._is_unknown[letter]}
        return [sum(map(unknown.__contains__, text)) for text in texts]
