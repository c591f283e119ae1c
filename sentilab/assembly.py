"""Build a model from its config, and move it to and from a run folder."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import PositiveInt
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from sentilab.datamodules.examples import Task
from sentilab.errors import UserError
from sentilab.files import atomic, write_json
from sentilab.lightning_modules.method import Method
from sentilab.lightning_modules.pretrained import Pretrained
from sentilab.networks.backbone import Backbone
from sentilab.networks.pretrained import fetch, load_backbone, load_encoder
from sentilab.runs import Run
from sentilab.settings import Config, checked, factory, target_class

_NOT_ARGUMENTS = ("name", "backbone", "encoder_layers", "generalist", "stages", "pretrained")


def method_factory(config: Config) -> partial[Method]:
    own = {key: value for key, value in config["model"].items() if key not in _NOT_ARGUMENTS}
    return factory(own, "model", Method)


def backbone_folder(config: Config, run: Run | None = None) -> Path:
    """The backbone as the run left it, else as its generalist did, else as it was published."""
    while run:
        if run.backbone.exists():
            return run.backbone
        run = run.generalist
    return fetch(config["model"]["backbone"]["name"], config["model"]["backbone"]["revision"])


def own_backbone(config: Config, run: Run | None) -> Backbone | None:
    """None for a method that is built on no pretrained model."""
    model = config["model"]
    if "encoder_layers" in model:
        layers = checked(model["encoder_layers"], PositiveInt, "model.encoder_layers")
        return load_encoder(backbone_folder(config, run), layers)
    return load_backbone(backbone_folder(config, run)) if "backbone" in model else None


def pretrained_folders(config: Config, run: Run | None) -> dict[str, Path]:
    """Of the models in `model.pretrained`: the run's own copies, else the published ones."""
    return {
        role: run.pretrained(role)
        if run and run.pretrained(role).exists()
        else fetch_pretrained(role, source)
        for role, source in config["model"].get("pretrained", {}).items()
        if source["name"]
    }


def fetch_pretrained(role: str, source: Config) -> Path:
    cure = f"Choose another, or give a local copy with model.pretrained.{role}.name=FOLDER."
    return fetch(source["name"], source["revision"], cure)


def own_parts(run: Run) -> dict[str, Any]:
    """What the method's constructor takes by name: its trained stages and its models' folders."""
    stages: dict[str, Any] = {}
    for name in run.config["model"].get("stages", {}):
        if not (stage := run.stage(name)).finished:
            raise run.damaged(f"The stage {name}")
        parts = stages | pretrained_folders(stage.config, stage)
        stages[name] = _restored(stage, stage.config, parts).requires_grad_(False)
    return stages | pretrained_folders(run.config, run)


def _built(config: Config, task: Task, backbone: Backbone | None, **parts: Any) -> Method:
    return method_factory(config)(task, *([] if backbone is None else [backbone]), **parts)


def new_method(
    config: Config, task: Task, backbone: Backbone | None, generalist: Run | None, **parts: Any
) -> Method:
    """The model that training starts from."""
    method = _built(config, task, backbone, **parts)
    if generalist:
        method.start_from(read_weights(generalist, generalist.weights))
    return method


def save_method(method: Method, run: Run) -> None:
    if isinstance(method, Pretrained) and method.train_backbone and not run.backbone.exists():
        with atomic(run.backbone) as draft:
            method.backbone.save(draft)
    with atomic(run.weights) as draft:
        save_file(_own_weights(method), draft)
    method.save_files(run.folder)
    write_json(run.folder / "task.json", asdict(method.task) | {"choices": method.choices})


def with_dials(run: Run, dials: Config) -> Config:
    """The run's config, with some of the model's settings changed after training."""
    config = run.config
    model = config["model"]
    own = target_class(model, "model", Method).dials
    if unknown := [name for name in dials if name not in own]:
        cure = f"Its own are: {', '.join(own)}." if own else "Leave it out."
        raise UserError(f"A trained {model['name']} has no {unknown[0]} to change. {cure}")
    config["model"] = model | dials
    method_factory(config)
    return config


def load_method(run: Run, **dials: Any) -> Method:
    config = with_dials(run, dials)
    run.check_linked_weights()
    return _restored(run, config, own_parts(run))


def _restored(run: Run, config: Config, parts: dict[str, Any]) -> Method:
    saved = run.read("task.json")
    if config["model"].get("train_backbone") and not run.backbone.exists():
        raise run.damaged(run.backbone.name)
    task = checked(saved, Task, "task")
    method = _built(config, task, own_backbone(config, run), **parts, choices=saved["choices"])
    try:
        method.load_files(run.folder)
    except (OSError, ValueError) as error:
        raise run.damaged("A file") from error
    weights = read_weights(run, run.weights)
    if _shapes(weights) != _shapes(_own_weights(method)):
        raise run.damaged(run.weights.name)
    method.load_state_dict(weights, strict=False)
    return method.eval()


def read_weights(run: Run, path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except (OSError, SafetensorError) as error:
        raise run.damaged(path.name) from error


def _own_weights(method: Method) -> dict[str, Tensor]:
    """The trained weights outside the backbone, which has a folder of its own."""
    weights = method.trained_weights().items()
    return {name: weight for name, weight in weights if not name.startswith("backbone.")}


def _shapes(weights: dict[str, Tensor]) -> dict[str, tuple[int, ...]]:
    return {name: tuple(weight.shape) for name, weight in weights.items()}
