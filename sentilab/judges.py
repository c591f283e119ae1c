"""Find, train and cache the judges of a test set's rewrites."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from filelock import FileLock
from pydantic import NonNegativeFloat, NonNegativeInt
lazy import kenlm

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.labels import polarities, spans_both_poles
from sentilab.errors import UserError
from sentilab.files import atomic, digest, sha256
from sentilab.hardware import machine_settings
from sentilab.locations import cache_folder
from sentilab.networks.pretrained import fetch, model_config, output_labels, weight_files
from sentilab.plans import Plan
from sentilab.predictor import Predictor
from sentilab.resolving import resolve_model
from sentilab.runs import Run
from sentilab.scoring.joint import Judge
from sentilab.scoring.kneser_ney import write_arpa
from sentilab.scoring.neural_judges import SentimentModel, language_model
from sentilab.scoring.ngram_judges import NgramClassifier
from sentilab.scoring.transfer import Scorer
from sentilab.settings import Config, Share
from sentilab.text.polarity import OPPOSITE
from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words, words

log = logging.getLogger(__name__)

VERSION = 1  # of the tokeniser, the judges' training and the scores: raise it when they change
_ORDER = 5
# Judges belong to the test set, so none of a run's sampling reaches them.
_WHOLE = {"max_train": None, "balanced": False, "keep_overlap": False, "sample_seed": 0}
_FINE_TUNING = ["model=finetune", "model.lr=3e-5", "trainer.max_epochs=1", "logger=csv"]
_VALIDATION_ROWS = 300


class Judges:
    """The settings are explained in `conf/judges/default.yaml`. `data` is what they learn from."""

    def __init__(
        self,
        data: Config,
        trainer: Config,
        *,
        transformer: str,
        fine_tune_rows: NonNegativeInt,
        language_model: str,
        fluency_margin: NonNegativeFloat,
        min_kept: Share,
    ) -> None:
        if not find_spec("kenlm"):
            raise UserError(
                "Scoring rewrites needs kenlm. In sentilab's checkout, run: "
                "pip install '.[transfer]' && python scripts/install_kenlm.py"
            )
        self.transformer = _fetch(transformer, "transformer")
        self.language_model = _fetch(language_model, "language_model")
        self.limits = {"fluency_margin": fluency_margin, "min_kept": min_kept}
        data = data | _WHOLE
        with ThreadPoolExecutor() as pool:  # hashing the weights takes as long as reading the rows
            checksums = pool.map(_checksum, (self.transformer, self.language_model))
            self.corpus = build_corpus(data)
            if len({row.label for row in self.corpus.train}) < len(OPPOSITE):
                raise UserError(f"{self.corpus.name} needs training rows of both polarities.")
        key = digest([VERSION, [(row.text, row.label) for row in self.corpus.train]])
        self.folder = cache_folder() / "judges" / f"{self.corpus.name}-{key}"
        self.signature = {
            "ngram": key[:8],
            "transformer": f"{next(checksums)}+{fine_tune_rows}",
            "lm": next(checksums),
            **self.limits,
            "version": VERSION,
        }
        self.plan = self._plan(data, trainer, fine_tune_rows) if fine_tune_rows else None
        self.labels = [] if self.plan else _polarities(self.transformer, transformer)

    def _plan(self, data: Config, trainer: Config, rows: int) -> Plan:
        config = compose_config(_FINE_TUNING)
        config["model"]["backbone"]["name"] = str(self.transformer)
        config["trainer"] |= machine_settings(trainer)
        config["data"] = data | {"max_train": rows, "balanced": True, "batch_size": 16}
        config["data"] |= {"max_eval": _VALIDATION_ROWS, "max_validation": None}
        run = Run(f"{self.folder}-{self.signature['transformer']}")
        return Plan("judge", resolve_model(config), build_corpus(config["data"]), run)

    def count_ngrams(self) -> None:
        """Train the n-gram classifier and the n-gram language model, unless the cache has them."""
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self.folder}.lock"):
            if self.folder.exists():
                return
            rows = self.corpus.train
            log.info("Training the n-gram judges on %s rows, once.", f"{len(rows):,}")
            texts, labels = [words(row.text) for row in rows], [str(row.label) for row in rows]
            with atomic(self.folder) as draft:
                draft.mkdir()
                np.save(draft / "classifier.npy", NgramClassifier.logistic(texts, labels).weights)
                write_arpa(texts, _ORDER, draft / "model.arpa")

    def load(self) -> Scorer:
        quiet = kenlm.Config()
        quiet.show_progress, quiet.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        try:
            classifier = NgramClassifier(np.load(self.folder / "classifier.npy"))
            ngrams = kenlm.Model(str(self.folder / "model.arpa"), quiet)
        except (OSError, ValueError, EOFError) as error:
            raise UserError(f"{self.folder} is damaged. Delete it, and it is rebuilt.") from error
        transformer = (
            _fine_tuned(self.plan.run)
            if self.plan
            else SentimentModel(self.transformer, self.labels)
        )
        loss = language_model(self.language_model)
        return Scorer(classifier, transformer, loss, ngrams, **self.limits)


def _fetch(name: str, setting: str) -> Path:
    cure = f"Choose another, or give a local copy with judges.{setting}=FOLDER."
    folder = fetch(str(Path(name).expanduser()) if name.startswith("~") else name, None, cure)
    model_config(folder)
    return folder.absolute()


def _checksum(folder: Path) -> str:
    return digest([sha256(path) for path in weight_files(folder)])[:8]


def _polarities(folder: Path, name: str) -> list[str]:
    """Of a sequence classifier's outputs, in their order."""
    labels = output_labels(folder)
    known = polarities(labels)
    if not spans_both_poles(labels):
        raise UserError(
            f"The judge {name} has the labels {labels}, not negative and positive. Choose a "
            "sentiment classifier, or fine-tune this one with judges.fine_tune_rows=4000."
        )
    return [known[label] for label in labels]


def _fine_tuned(run: Run) -> Judge:
    predictor = Predictor(run.folder)
    known: dict[Words, str] = {}

    def judge(texts: Sequence[Words]) -> list[str]:
        new = [text for text in dict.fromkeys(texts) if text not in known]
        results = predictor.answer(list(map(spelled, new)), [None] * len(new), [None] * len(new))
        known.update((t, result.label or "neutral") for t, result in zip(new, results, strict=True))
        return [known[text] for text in texts]

    return judge
