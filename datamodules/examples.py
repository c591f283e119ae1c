"""The text examples that datamodules yield, and when two of them count as the same."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

_CHINESE = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True)
class Example:
    id: str
    text: str
    label: str | None = None
    domain: str | None = None
    aspect: str | None = None  # what the label is about, where it is not the whole text
    aspect_at: int | None = None  # the character of `text` at which that aspect is named
    implicit: bool | None = None  # whether no opinion word states the label, where that is known

    @cached_property
    def digest(self) -> str:
        return text_digest(self.text)

    @property
    def question(self) -> str:
        """The same for rows that should have the same label."""
        if self.aspect is None:
            return self.digest
        return f"{self.digest}/{self.aspect}/{self.aspect_at}"


@dataclass(frozen=True)
class Task:
    """What a model has to know of its corpus."""

    labels: tuple[str, ...]
    domains: tuple[str, ...]
    language: str
    aspects: bool = False  # whether every row has an aspect


def text_digest(text: str) -> str:
    """The same for texts that differ only in white space or in the width of their punctuation."""
    words = unicodedata.normalize("NFKC", text).replace("\ufeff", "").split()
    joined = ("" if _CHINESE.search(text) else " ").join(words)
    return hashlib.blake2b(joined.encode(errors="surrogatepass"), digest_size=8).hexdigest()


def language_of(texts: Iterable[str]) -> str:
    """`zh` where more of the texts have Chinese in them than not, else `en`."""
    votes = [bool(_CHINESE.search(text)) for text in texts if any(map(str.isalpha, text))]
    return "zh" if 2 * sum(votes) > len(votes) else "en"


def tidy(text: str) -> str:
    """The text as a model reads it, however its file spelled a line break or a space."""
    # Exports that cut texts short leave half emoji, which tokenizers refuse.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\xa0", " ").strip()
