"""Find a corpus file in the data folder, fetching it from its pinned address if need be."""

import hashlib
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

lazy import pooch

from sentilab.errors import UserError
from sentilab.files import atomic, sha256
from sentilab.locations import data_folder

log = logging.getLogger(__name__)

_GIT_BLOB = "git-blob:"


@dataclass(frozen=True)
class Download:
    """Files at `url/<name>` that belong at `<data folder>/folder/<name>`."""

    folder: str
    url: str
    checksums: dict[str, str]  # by name: SHA-256, or `git-blob:<id>` where only that is known


def locate(path: str, downloads: Iterable[Download], obtain: str | None = None) -> Path:
    """The checked file at `path` in the data folder. `obtain` says where to get it by hand."""
    local = data_folder() / Path(path).expanduser()
    for download in downloads:
        name = path.removeprefix(f"{download.folder}/")
        if name != path and name in download.checksums:
            return _pinned(local, f"{download.url}/{quote(name)}", download.checksums[name])
    if not local.is_file():
        cure = f" Get it from {obtain} and put it there." if obtain else ""
        raise UserError(f"There is no file {local.absolute()}.{cure}")
    return local


def _pinned(local: Path, url: str, checksum: str) -> Path:
    if not local.exists():
        _download(local, url, checksum)
    elif not _matches(local, checksum):
        raise UserError(
            f"{local} is not the published file: its checksum differs. "
            f"Move it away, and it will be fetched from {url}"
        )
    return local


def _download(local: Path, url: str, checksum: str) -> None:
    log.info("Downloading %s", url)
    cure = f"Download it yourself and save it as {local.absolute()}"
    try:
        with atomic(local) as draft:
            pooch.HTTPDownloader(timeout=20)(url, str(draft), None)
            if not _matches(draft, checksum):
                raise UserError(f"What came from {url} has the wrong checksum. {cure}")
    except OSError as error:  # the network's errors, and a read-only data folder's
        cause = error.strerror or type(error).__name__
        raise UserError(f"Could not fetch {url} ({cause}). {cure}") from error


def _matches(path: Path, checksum: str) -> bool:
    if not checksum.startswith(_GIT_BLOB):
        return sha256(path) == checksum
    content = path.read_bytes()
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content)
    return blob.hexdigest() == checksum.removeprefix(_GIT_BLOB)
