"""Find a pretrained model's files, and load them as a backbone."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
lazy import transformers
lazy from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url, snapshot_download

from sentilab.errors import UserError
from sentilab.networks.backbone import Backbone
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.t5 import T5Backbone

FAMILIES = {
    "t5": "t5",
    "mt5": "t5",
    "bert": "masked",
    "roberta": "masked",
    "xlm-roberta": "masked",
}
_VOCABULARY = ["tokenizer.json", "vocab.*", "*.model"]
_WEIGHTS = ["model*.safetensors", "pytorch_model*.bin"]  # in order of preference
_SECONDS_TO_ANSWER = 5
_OTHER_BACKBONES = (
    "Choose another, such as model/backbone=bert_zh for Chinese, "
    "or give a local copy with model.backbone.name=FOLDER."
)


def fetch(name: str, revision: str | None = None, cure: str = _OTHER_BACKBONES) -> Path:
    """The folder that holds the model: `name` itself, or the hub's copy, named by its commit."""
    if Path(name).is_dir():
        return Path(name)
    with suppress(OSError, ValueError):
        folder = _snapshot(name, revision, local_files_only=True)
        if _is_complete(folder):
            return folder
    try:
        # One short try first: a download retries for minutes where there is no network.
        url = hf_hub_url(name, constants.CONFIG_NAME, revision=revision)
        get_hf_file_metadata(url, timeout=_SECONDS_TO_ANSWER)
        return _snapshot(name, revision, local_files_only=False)
    except Exception as error:  # the hub's errors and its HTTP client's have no common base
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise UserError(
            f"The model {name} is not a folder, and could not be downloaded ({cause}).\n{cure}"
        ) from error


def model_config(folder: Path) -> dict[str, Any]:
    if not _is_complete(folder):
        raise UserError(f"{folder} lacks a model's config.json, its vocabulary or its weights.")
    return json.loads((folder / "config.json").read_bytes())


def output_labels(folder: Path) -> list[str]:
    """Of a sequence classifier, in the order of its outputs."""
    names = model_config(folder).get("id2label", {})
    return [names[key] for key in sorted(names, key=int)]


def family(folder: Path) -> str:
    """`t5` or `masked`."""
    kind = model_config(folder).get("model_type")
    if kind not in FAMILIES:
        raise UserError(
            f"{folder} holds a {kind} model. A backbone must be one of: {', '.join(FAMILIES)}."
        )
    return FAMILIES[kind]


def weight_files(folder: Path) -> list[Path]:
    return next((files for kind in _WEIGHTS if (files := sorted(folder.glob(kind)))), [])


def load_backbone(folder: Path) -> Backbone:
    is_t5 = family(folder) == "t5"
    auto = transformers.AutoModelForSeq2SeqLM if is_t5 else transformers.AutoModelForMaskedLM
    return (T5Backbone if is_t5 else MaskedBackbone)(*load_pretrained(auto, folder))


def load_encoder(folder: Path, max_layers: int) -> MaskedBackbone:
    """Without an output head, which a sentence encoder lacks, and with its lower layers only."""
    if family(folder) != "masked":
        raise UserError(f"{folder} holds a T5, and this model needs a BERT or a RoBERTa.")
    layers = model_config(folder)["num_hidden_layers"]
    options = {"add_pooling_layer": False, "num_hidden_layers": min(layers, max_layers)}
    return MaskedBackbone(*load_pretrained(transformers.AutoModel, folder, **options))


def load_pretrained(auto: Any, folder: Path, **options: Any) -> tuple[Any, Any]:
    """The model that one of transformers' `Auto` classes loads, and its tokenizer."""
    # Its report of unused pretraining heads reads like a fault.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        # With kernels, a move to a GPU would download code from the hub and run it.
        model, report = auto.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True, use_kernels=False, **options
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    except (OSError, SafetensorError) as error:
        raise UserError(f"The model in {folder} is damaged ({error}). Get a new copy.") from error
    if missing := report["missing_keys"]:
        raise UserError(
            f"The model in {folder} lacks weights, such as {min(missing)}. "
            "Choose one that still has its output head."
        )
    return model, tokenizer


def _snapshot(name: str, revision: str | None, *, local_files_only: bool) -> Path:
    for weights in _WEIGHTS:
        patterns = ["*.json", "*.txt", "*.model", weights]
        folder = Path(
            snapshot_download(
                name, revision=revision, allow_patterns=patterns, local_files_only=local_files_only
            )
        )
        if weight_files(folder):
            break
    return folder


def _is_complete(folder: Path) -> bool:
    has_vocabulary = any(any(folder.glob(pattern)) for pattern in _VOCABULARY)
    return (folder / "config.json").exists() and has_vocabulary and bool(weight_files(folder))
