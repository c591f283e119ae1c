"""Find a review's sentences."""

from collections.abc import Iterator, Sequence

from sentilab.text.tokens import Token, is_word, tokens

STOPS = frozenset(".!?。！？")
_PAUSES = frozenset(",;，；")
_OPENERS = frozenset('"([（「')
_ABBREVIATIONS = frozenset(["dr", "mr", "mrs", "ms", "st", "vs", "approx"])


def sentence_spans(text: str, max_tokens: int) -> list[slice]:
    """In order, and without the white space between them. A longer one is split at a comma."""
    parts = (part for whole in _sentences(text) for part in _within(whole, max_tokens))
    return [slice(part[0].start, part[-1].end) for part in parts]


def _sentences(text: str) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    stopped = False
    for token in tokens(text):
        if sentence:
            gap = text[sentence[-1].end : token.start]
            # Not in `example.com`, though Chinese needs no space.
            opens = (gap or not token.form.isascii()) and (
                is_word(token.form) or (token.form in _OPENERS and gap)
            )
            if "\n" in gap or (stopped and opens):
                yield sentence
                sentence, stopped = [], False
        if token.form in STOPS:
            stopped = not (token.form == "." and sentence and _is_abbreviation(sentence[-1].form))
        elif is_word(token.form):
            stopped = False
        sentence.append(token)
    if sentence:
        yield sentence


def _is_abbreviation(form: str) -> bool:
    return form in _ABBREVIATIONS or (len(form) == 1 and "a" <= form <= "z")


def _within(sentence: Sequence[Token], limit: int) -> Iterator[Sequence[Token]]:
    start = 0
    while len(sentence) - start > limit:
        ends = range(start + limit, start, -1)
        end = next((at for at in ends if sentence[at - 1].form in _PAUSES), ends[0])
        yield sentence[start:end]
        start = end
    yield sentence[start:]
