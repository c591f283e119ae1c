"""Before a run writes anything: check its settings and its data, and say what will happen."""

import logging
from typing import NamedTuple

from sentilab.assembly import method_factory, new_method, own_backbone, pretrained_folders
from sentilab.checking import check_common
from sentilab.datamodules.corpus import Corpus, build_corpus
from sentilab.datamodules.examples import Example
from sentilab.errors import UserError
from sentilab.estimating import estimate_seconds, in_words
from sentilab.generalists import plan_generalist
from sentilab.lightning_modules.method import Method
from sentilab.networks.backbone import Backbone
from sentilab.panel import Panel
from sentilab.plans import Plan
from sentilab.runs import Run
from sentilab.settings import Config, flattened
from sentilab.stage import build_batches, build_callbacks
from sentilab.stages import plan_stages
from sentilab.trainers import check_trainer

log = logging.getLogger(__name__)

_ROWS_CHECKED = 500
_WORDS_SHOWN = 3


class Prepared(NamedTuple):
    corpus: Corpus
    generalist: Run | Plan | None
    stages: dict[str, Plan]
    panel: Panel | None  # for a rewriter


def prepare(config: Config, run: Run | None, *, estimate: bool = True) -> Prepared:
    """Everything that can fail for a bad setting, before anything long begins."""
    check_common(flattened(config))
    method_factory(config)
    build_callbacks(config)
    check_trainer(config["trainer"])
    corpus = build_corpus(config["data"])
    generalist = _find_generalist(config, corpus, run)
    finished = generalist if isinstance(generalist, Run) else None
    if finished:
        corpus.already_seen = finished.seen()
    log.info(corpus.describe("train", "validation", "test"))
    stages = plan_stages(config, corpus)
    untrained: dict[str, Method] = {}
    for name, plan in stages.items():
        trial = _trial_method(plan.config, plan.corpus, None, None, **untrained)
        untrained[name] = trial.requires_grad_(False)
    method = _trial_method(config, corpus, run, finished, **untrained)
    if words := getattr(method, "label_words", None):
        log.info("Label words: %s", "; ".join(f"{k} -> {_few(v)}" for k, v in words.items()))
    if isinstance(generalist, Plan) and estimate:
        _announce(generalist, method, corpus, config)
    panel = Panel(config, corpus) if "judges" in config else None
    return Prepared(corpus, generalist, stages, panel)


def _few(words: str | list[str]) -> str:
    if isinstance(words, str):
        return words
    more = f" and {len(words) - _WORDS_SHOWN:,} more" if len(words) > _WORDS_SHOWN else ""
    return ", ".join(words[:_WORDS_SHOWN]) + more


def _find_generalist(config: Config, corpus: Corpus, run: Run | None) -> Run | Plan | None:
    """A finished generalist, or the plan for one that is missing."""
    section = config["model"]["generalist"]
    if section is None:
        return None
    if run and run.generalist:
        return run.generalist
    if "run" in section:
        return Run.open(section["run"])
    plan = plan_generalist(config, corpus)
    if not plan.run.finished:
        return plan
    log.info("Using the cached generalist %s", plan.run)
    return plan.run


def _trial_method(
    config: Config, corpus: Corpus, run: Run | None, generalist: Run | None, **stages: Method
) -> Method:
    backbone = own_backbone(config, generalist or run)
    sample = corpus.train[:: len(corpus.train) // _ROWS_CHECKED + 1]
    if backbone is not None:
        _check_language(backbone, config, corpus, sample)
    parts = stages | pretrained_folders(config, run)
    method = new_method(config, corpus.task, backbone, generalist, **parts)
    trainable = sum(weight.numel() for weight in method.trained_weights().values())
    if config["trainer"]["max_epochs"] and not trainable:
        raise UserError(
            "This model has nothing to train. Set trainer.max_epochs=0"
            + (", or lengthen its prompt." if "prompt_length" in config["model"] else ".")
        )
    build_batches(corpus, method, config).collate(sample)
    return method


def _check_language(
    backbone: Backbone, config: Config, corpus: Corpus, sample: list[Example]
) -> None:
    backbone.tokenizer.check_coverage([row.text for row in sample])
    name, language = (config["model"]["backbone"][key] for key in ("name", "language"))
    if language not in (None, corpus.language):
        raise UserError(
            f"{name} is a model of {language}, and {corpus.name} is in {corpus.language}. "
            "Leave model/backbone out, or choose one for that language."
        )


def _announce(plan: Plan, method: Method, corpus: Corpus, config: Config) -> None:
    log.info(plan.corpus.describe("train", "validation"))
    trial = _trial_method(plan.config, plan.corpus, None, None)
    first = estimate_seconds(trial, plan.corpus, plan.config, test_too=False)
    second = estimate_seconds(method, corpus, config, test_too=True)
    log.info(
        "There is no generalist for these settings yet. On this machine:\n"
        f"  1. train one from {config['model']['backbone']['name']} on {len(plan.corpus.train):,} "
        f"rows of {plan.corpus.name}: {in_words(first)}, once\n"
        f"  2. tune on {corpus.name} with trainer.max_epochs={config['trainer']['max_epochs']} "
        f"and test: {in_words(second)}\n"
        "For less, lower model.generalist.max_train, data.max_train or trainer.max_epochs."
    )
