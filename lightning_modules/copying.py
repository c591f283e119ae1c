"""The baseline with the best BLEU of all."""

from collections.abc import Sequence

from sentilab.lightning_modules.rewriter import Rewriter
from sentilab.text.tokens import Words


class Copy(Rewriter):
    def transfer(self, sentences: Sequence[Words], targets: Sequence[str]) -> Sequence[Words]:
        return sentences
