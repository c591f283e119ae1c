"""Parts of speech, from spaCy."""

from collections.abc import Sequence
from importlib.util import find_spec

lazy import spacy
lazy from spacy.tokens import Doc

from sentilab.errors import UserError
from sentilab.text.tokens import NUMBER, Words

_UNUSED = ["parser", "senter", "lemmatizer", "ner"]


class Tagger:
    def __init__(self, name: str) -> None:
        if not find_spec("spacy"):
            raise UserError("Prompt transfer needs spaCy: pip install '.[transfer]'")
        try:
            self.pipeline = spacy.load(name, exclude=_UNUSED)
        except OSError as error:
            raise UserError(
                f"spaCy has no model {name}. Get it with `python -m spacy download {name}` or "
                f"from conda-forge (spacy-model-{name}), or give its folder in model.tagger."
            ) from error

    def __call__(self, texts: Sequence[Words]) -> list[list[str]]:
        """Each token's universal tag, such as `NOUN`."""
        typed = ([{NUMBER: "2", "i": "I"}.get(form, form) for form in text] for text in texts)
        documents = self.pipeline.pipe(Doc(self.pipeline.vocab, forms) for forms in typed)
        return [[token.pos_ for token in document] for document in documents]
