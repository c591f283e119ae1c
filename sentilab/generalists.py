"""A generalist is a run of its own, in the cache, under a key made of all that affects it."""

from importlib.resources import files
from pathlib import Path

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus, build_corpus, settled
from sentilab.datamodules.labels import POLARITIES
from sentilab.errors import UserError
from sentilab.files import digest, sha256
from sentilab.hardware import machine_settings, on_this_machine
from sentilab.locations import cache_folder
from sentilab.plans import Plan
from sentilab.runs import FORMAT_VERSION, Run
from sentilab.settings import Config

# Digests of the texts in the default generalists' corpora that some other corpus evaluates on.
# With these always left out, all the bundled corpora share one generalist.
HELD_OUT_LIST = files("sentilab.datamodules") / "held_out.txt"
_VALIDATION_ROWS = 300
_DATA_KEYS = ("max_train", "batch_size", "balanced")


def plan_generalist(config: Config, downstream: Corpus) -> Plan:
    """The generalist that `config` asks for. It sees no text that `downstream` holds out."""
    settings = dict(config["model"]["generalist"])
    source = settings.pop("source")
    data = settled(compose_config([f"data={source}"])["data"])
    if data["language"] != downstream.language:
        raise UserError(
            f"model.generalist={source} is in {data['language']}, and the data in "
            f"{downstream.language}. Choose a corpus in the data's language."
        )
    if data["aspects"]:
        raise UserError(f"model.generalist={source} labels aspects. Choose one of whole texts.")
    data |= {key: settings.pop(key) for key in _DATA_KEYS}
    data |= {"deduplicate": True, "max_eval": _VALIDATION_ROWS}
    excluded = {*HELD_OUT_LIST.read_text().split(), *downstream.held_out}
    corpus = build_corpus(data | {"excluded": sorted(excluded)}, "model.generalist")

    defaults = compose_config([])
    machine = machine_settings(config["trainer"])
    own = {
        "seed": settings.pop("seed"),
        "trainer": defaults["trainer"] | machine | {"max_epochs": settings.pop("max_epochs")},
        "callbacks": {
            "selection": defaults["callbacks"]["selection"] | {"metric": "val/accuracy"},
            "checkpoint": config["callbacks"]["checkpoint"],
        },
        "logger": {"csv": True},
        "data": data,
    }
    model = config["model"] | settings | {"generalist": None}
    words = {label: word for label, word in model["label_words"].items() if label in POLARITIES}
    own["model"] = model | {"hard_prompts": model["hard_prompts"][:1], "label_words": words}
    folder = cache_folder() / "generalists" / f"{source}-{_key(own, corpus)}"
    return Plan("generalist", own, corpus, Run(folder))


def _key(config: Config, corpus: Corpus) -> str:
    """By the rows themselves, so that an exclusion matters only where it changes them."""
    model = {key: value for key, value in config["model"].items() if key != "name"}
    if model["backbone"]["revision"] is None:
        folder = Path(model["backbone"]["name"])
        model["backbone"] = [sha256(path) for path in sorted(folder.iterdir()) if path.is_file()]
    else:
        model["backbone"] = model["backbone"]["revision"]
    trainer = on_this_machine(config["trainer"])
    trainer["enable_progress_bar"] = None
    # Validation rows matter only where there is more than one epoch to choose from.
    rows = corpus.train + (corpus.validation if trainer["max_epochs"] > 1 else [])
    facts = [
        *(FORMAT_VERSION, config["seed"], model, trainer, config["data"]["batch_size"]),
        [(row.text, row.label, row.domain) for row in rows],
    ]
    return digest(facts)
