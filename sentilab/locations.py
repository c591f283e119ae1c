"""Where corpora and rebuildable files are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def data_folder() -> Path:
    return _folder("SENTILAB_DATA", "data")


def cache_folder() -> Path:
    return _folder("SENTILAB_CACHE", "cache")


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or user_cache_path("sentilab") / default).expanduser()
