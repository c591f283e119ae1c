"""Settle what a training config leaves open: the backbone, the generalist, and their defaults."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path

from sentilab.checking import check_settings
from sentilab.composing import compose_config, fill_auto, pick
from sentilab.datamodules.corpus import corpus_factory, settled, with_defaults
from sentilab.datamodules.labels import with_two_poles
from sentilab.errors import UserError
from sentilab.runs import Run
from sentilab.settings import AUTO, Config, target_class
lazy from sentilab.assembly import backbone_folder, fetch_pretrained
lazy from sentilab.lightning_modules.method import Method
lazy from sentilab.lightning_modules.rewriter import Rewriter
lazy from sentilab.networks.pretrained import family, fetch


def resolve(config: Config) -> Config:
    """A config that gives the same run wherever it is used, apart from the hardware."""
    check_settings(config)
    data = settled(config["data"])
    corpus_factory({k: v for k, v in data.items() if v != AUTO}, "data")  # checks them
    return resolve_model(config | {"data": data})


def resolve_model(config: Config) -> Config:
    """`resolve`, for a config whose data is settled."""
    config = deepcopy(config)
    judges = config.pop("judges", None)
    if issubclass(target_class(config["model"], "model", Method), Rewriter):
        config["data"] = with_two_poles(config["data"])
        config["judges"] = settled_judges(judges, config["data"])
    model, data = config["model"], config["data"]
    _check_fit(model, data)
    table = model.pop("auto")
    facts = [
        data["name"],
        *(fact for fact in ("aspects", "skewed") if data[fact]),
        data["language"],
    ]
    model["generalist"] = _generalist(model.get("generalist"), table, facts)
    if "backbone" in model:
        facts.append(family(_settle_backbone(model, pick(table.pop("model.backbone"), facts))))
    for role, source in model.get("pretrained", {}).items():
        if source["name"]:
            _pin(source, partial(fetch_pretrained, role))
    fill_auto(config, table, facts)
    _check_guide(config)
    return config | {"data": with_defaults(config["data"])}


def settled_judges(section: Config, data: Config) -> Config:
    section = dict(section)
    fill_auto(section, section.pop("auto"), [data["language"]])
    if open_keys := [key for key, value in section.items() if value == AUTO]:
        raise UserError(f"There is no default for {data['language']}. Set judges.{open_keys[0]}.")
    return section


def _check_fit(model: Config, data: Config) -> None:
    method = target_class(model, "model", Method)
    if method.language not in (None, data["language"]):
        raise UserError(
            f"{model['name']} works on {method.language} text only, and {data['name']} is in "
            f"{data['language']}. Choose another model."
        )
    needed = method.aspects
    if needed and not data["aspects"]:
        raise UserError(
            f"{model['name']} labels aspects of a text, and {data['name']} has none. "
            "Choose data with aspects, such as data=sample_aspects, or model=msapt."
            + (" Or name their column: data.aspect_column=NAME" if "aspect_column" in data else "")
        )
    if needed is False and data["aspects"]:
        raise UserError(
            f"{model['name']} takes whole texts, and {data['name']} labels their aspects. "
            "Choose model=implicit_prompt or model=finetune."
            + (" Or ignore them: data.aspect_column=null" if "aspect_column" in data else "")
        )


def _check_guide(config: Config) -> None:
    if guide := config["model"].get("pretrained", {}).get("guide", {}).get("name"):
        judge = config["judges"]["transformer"]
        if guide in (judge, str(Path(judge).expanduser().resolve())):
            raise UserError(f"{judge} judges the rewrites, so it cannot guide them. Change one.")


def _generalist(section: Config | None, table: Config, facts: list[str]) -> Config | None:
    """None, `{run: folder}` for a finished run, or how to train one on the corpus `source`."""
    if section is None or section["source"] is None:
        return None
    source = str(section["source"])
    if source == AUTO:
        return section | {"source": pick(table["model.generalist.source"], facts)}
    if Run(source).exists or not source.isidentifier():
        return {"run": str(Run.open(source).folder)}
    if "max_train" not in section:
        raise UserError(f"This model starts from a finished run only, and {source} is not one.")
    return section


def _settle_backbone(model: Config, default: str) -> Path:
    """Fill in `model.backbone`, pinned to a revision. Returns the folder to start from."""
    backbone = model["backbone"]
    if folder := (model["generalist"] or {}).get("run"):
        generalist = Run(folder)
        model["backbone"] = generalist.config["model"]["backbone"]
        if backbone["name"] not in (AUTO, model["backbone"]["name"]):
            raise UserError(
                f"The generalist {generalist} is built on {model['backbone']['name']}, "
                f"not on {backbone['name']}. Leave model/backbone out."
            )
        return backbone_folder(generalist.config, generalist)
    if backbone["name"] == AUTO:
        chosen = compose_config([f"model/backbone={default}"])["model"]["backbone"]
        backbone |= chosen | {"revision": backbone["revision"]}
    return _pin(backbone, lambda source: fetch(source["name"], source["revision"]))


def _pin(source: Config, download: Callable[[Config], Path]) -> Path:
    """Make `source` an absolute folder, or a hub id with its commit. Returns the model's folder."""
    source["name"] = str(source["name"])
    if (local := Path(source["name"]).expanduser()).is_dir():
        source |= {"name": str(local.resolve()), "revision": None}
        return local
    folder = download(source)
    source["revision"] = folder.name
    return folder
