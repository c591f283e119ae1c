"""The text examples that datamodules yield, and when two of them count as the same."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

_CHINESE = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True)
class Example:
    id: str
    text: str
    label: str | None = None
    domain: str | None = None

    @cached_property
    def digest(self) -> str:
        return text_digest(self.text)


@dataclass(frozen=True)
class Task:
    """What a model has to know of its corpus."""

    labels: tuple[str, ...]
    domains: tuple[str, ...]
    language: str


def text_digest(text: str) -> str:
    """The same for texts that differ only in white space or in the width of their punctuation."""
    words = unicodedata.normalize("NFKC", text).replace("\ufeff", "").split()
    joined = ("" if _CHINESE.search(text) else " ").join(words)
    return hashlib.blake2b(joined.encode(errors="surrogatepass"), digest_size=8).hexdigest()
