"""A generalist is a run of its own, in the cache, on a corpus of many domains."""

from importlib.resources import files

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus, build_corpus, settled
from sentilab.datamodules.labels import POLARITIES
from sentilab.errors import UserError
from sentilab.plans import Plan, cached_plan, own_settings
from sentilab.settings import Config, checked

# Digests of the texts in the default generalists' corpora that some other corpus evaluates on.
# With these always left out, all the bundled corpora share one generalist.
HELD_OUT_LIST = files("sentilab.datamodules") / "held_out.txt"
_VALIDATION_ROWS = 300
_DATA_KEYS = ("max_train", "batch_size", "balanced")


def plan_generalist(config: Config, downstream: Corpus) -> Plan:
    """The generalist that `config` asks for. It sees no text that `downstream` holds out."""
    settings = dict(config["model"]["generalist"])
    source = settings.pop("source")
    data = _section(source)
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
    for name in checked(settings.pop("also_for", []), list[str], "model.generalist.also_for"):
        excluded |= build_corpus(_section(name)).held_out
    corpus = build_corpus(data | {"excluded": sorted(excluded)}, "model.generalist")

    epochs = settings.pop("max_epochs")
    own = own_settings(config, settings.pop("seed"), epochs) | {"data": data}
    own["callbacks"]["selection"]["metric"] = "val/accuracy"
    model = config["model"] | settings | {"generalist": None}
    words = {label: word for label, word in model["label_words"].items() if label in POLARITIES}
    own["model"] = model | {"hard_prompts": model["hard_prompts"][:1], "label_words": words}
    # Validation rows matter only where there is more than one epoch to choose from.
    return cached_plan("generalist", own, corpus, f"generalists/{source}", validates=epochs > 1)


def _section(name: str) -> Config:
    return settled(compose_config([f"data={name}"])["data"])
