"""A run that others need first, such as a generalist. It is trained once, in the cache."""

from dataclasses import dataclass

from sentilab.datamodules.corpus import Corpus
from sentilab.runs import Run
from sentilab.settings import Config


@dataclass(frozen=True)
class Plan:
    kind: str
    config: Config
    corpus: Corpus
    run: Run
