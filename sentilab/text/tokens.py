"""The one tokeniser. `It's`, `it 's`, `it ' s` and Amazon's `it s` all give the same two tokens."""

import re
from functools import lru_cache
from typing import NamedTuple

NUMBER = "_num_"  # what the Yelp corpus has in place of each number
CHINESE = "\u3400-\u9fff"

Words = tuple[str, ...]

_LETTER = rf"(?:[^\W{CHINESE}]|[\u0300-\u036f])"
_APOSTROPHE = "['’]"
_NOT = rf"n(?: ?{_APOSTROPHE} ?| )t\b"
_CLITIC = rf"{_APOSTROPHE} ?(?:s|m|d|ll|re|ve)\b"
AUXILIARY = "ai|are|ca|could|did|do|does|had|has|have|is|must|need|sha|should|was|were|wo|would"
_TOKEN = re.compile(
    "|".join(
        [
            rf"(?:{AUXILIARY})(?={_NOT})|{_NOT}|can(?=not\b)|{_CLITIC}",
            # Amazon's corpus has a space for each apostrophe. The token includes that space.
            r"(?:(?<=[a-z]) (?:s|ll|ve)|(?<=\bi) [md]"
            r"|(?:(?<=\byou)|(?<=\bwe)|(?<=\bthey)) (?:re|d))(?= |$)",
            r"_ num _|<unk>|\.{2,}|``|''|\d+(?:[.,:/]\d+)+",
            rf"{_LETTER}+(?:(?:-|(?!{_CLITIC}){_APOSTROPHE}){_LETTER}+)*",
            r"[^\s\x00-\x1f\ufeff\ud800-\udfff]",
        ]
    ),
    re.IGNORECASE,
)
_SAME = {"nt": "n't", "num_num": NUMBER, "num_extend": NUMBER, "``": '"', "''": '"'}
_SAME |= {"“": '"', "”": '"'}


class Token(NamedTuple):
    form: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """Words, clitics, marks and single Chinese characters, with their places in `text`."""
    return [Token(_form(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


def words(text: str) -> Words:
    return tuple(map(_form, _TOKEN.findall(text)))


def is_word(form: str) -> bool:
    return any(map(str.isalnum, form))


@lru_cache(maxsize=2**16)
def _form(typed: str) -> str:
    form = typed.lower().replace("’", "'")
    form = ("'" if form.startswith(" ") else "") + form.replace(" ", "")
    return _SAME.get(form, form)
