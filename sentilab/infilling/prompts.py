"""Step 2: set a masked sentence against a clause of the sentiment that it should lose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from more_itertools import map_reduce, rstrip

from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words, is_word, words

Template = Literal["source", "phrase", "continuation", "both", "none"]

_CONJUNCTIONS = frozenset(["but", "yet", "while", "whereas", "although", "though", "except"])
_LEAD_IN = (".", "furthermore", ",")


class Request(NamedTuple):
    masked: Words
    source: Words
    label: str  # the source's
    number: int  # which of the templates


@dataclass(frozen=True)
class Prompts:
    templates: Sequence[Template]
    contrast: str
    phrases: Mapping[Any, list[str]]  # by polarity
    continuation_tokens: int
    continuer: Callable[[Sequence[str], int, int], list[str]]

    def __call__(self, requests: Sequence[Request]) -> list[Words]:
        continuations = self._continuations(requests)
        return [self._prompt(each, continuations.get(each, ())) for each in requests]

    def _prompt(self, request: Request, continuation: Words) -> Words:
        phrase = self._phrase(request)
        clause = {
            "source": request.source,
            "phrase": phrase,
            "continuation": continuation or phrase,
            "both": phrase + continuation,
            "none": (),
        }[self.templates[request.number]]
        if not clause:
            return request.masked
        contrast = words(self.contrast)
        link = (",", *contrast) if self.contrast in _CONJUNCTIONS else (".", *contrast, ",")
        return _unclosed(request.masked) + link + clause

    def _phrase(self, request: Request) -> Words:
        phrases = self.phrases[request.label]
        return words(phrases[request.number % len(phrases)])

    def _continuations(self, requests: Sequence[Request]) -> dict[Request, Words]:
        """Only for the prompts that have been reached. Each prompt has a sample of its own."""
        needy = (r for r in requests if self.templates[r.number] in ("continuation", "both"))
        found: dict[Request, Words] = {}
        for number, some in map_reduce(needy, lambda request: request.number).items():
            starts = [spelled(self._phrase(r) + _unclosed(r.source) + _LEAD_IN) for r in some]
            texts = self.continuer(starts, self.continuation_tokens, number)
            found.update(zip(some, map(words, texts), strict=True))
        return found


def _unclosed(text: Words) -> Words:
    return tuple(rstrip(text, lambda form: not is_word(form)))
