"""`data=file`: a user's own reviews, whose columns, labels and language show only when read."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sentilab.datamodules.corpus import Record
from sentilab.datamodules.examples import language_of
from sentilab.datamodules.labels import in_order, label_key, name_labels, stray_label
from sentilab.datamodules.readers import Table
from sentilab.errors import UserError
from sentilab.settings import AUTO, Config
from sentilab.tables.columns import USUAL_NAMES, fold
from sentilab.tables.reading import open_table

log = logging.getLogger(__name__)

_PATHS = {"train": "path", "validation": "validation_path", "test": "test_path"}
_FILE_NAME = ".txt files' names"
_MAX_LABELS = 50
_MAX_DOMAINS = 100
_SMALL_FILE_ROWS = 500
_ANY_DOMAIN = {"zh": "通用", "en": "general"}


class OwnFile(Table):
    """The settings are explained in `conf/data/file.yaml`."""

    def read(self, path: Path) -> Iterator[Record]:
        for record in super().read(path):
            yield record._replace(domain=record.domain and fold(record.domain))

    @classmethod
    def settle(cls, section: Config, *, for_test: bool = False) -> Config:
        section = dict(section)
        if section["path"] is None:
            raise UserError("Name your file of labelled reviews: data.path=FILE")
        splits = {"test": "path"} if for_test else _PATHS
        files = {split: _files(section[key]) for split, key in splits.items() if section[key]}
        first = next(iter(files.values()))[0]
        section |= files | _columns(section, first)
        records = list(_records(section, [file for some in files.values() for file in some]))

        names = _label_names(section, [record.label or "" for record in records])
        labels = (names.get(label_key(r.label or "")) for r in records if r.text.strip())
        counts = Counter(filter(None, labels))
        _check_labels(counts, section, least=1 if for_test else 2)
        if len(domains := {fold(record.domain or "") for record in records}) > _MAX_DOMAINS:
            raise UserError(
                f"The column {section['domain_column']!r} has {len(domains):,} values: too many "
                "for a prompt each. Leave it out with data.domain_column=null."
            )
        language = section["language"]
        language = language_of(record.text for record in records) if language == AUTO else language
        found = {
            "language": language,
            "domain": _ANY_DOMAIN.get(language, _ANY_DOMAIN["en"]),
            "labels": in_order(counts),
            "skewed": max(counts.values()) >= 2 * min(counts.values()),
            "held_out_share": 0.2 if counts.total() < _SMALL_FILE_ROWS else 0.1,
        }
        section |= {key: value for key, value in found.items() if section[key] == AUTO}
        section |= {"label_names": names, "aspects": section["aspect_column"] is not None}
        _say(section, counts)
        return section


def _files(given: Any) -> list[Config]:
    """A table, or a folder of files of lines that are named for their labels."""
    path = Path(str(given)).expanduser().resolve()
    if path.is_file():
        return [{"path": str(path)}]
    if not path.is_dir():
        raise UserError(f"There is no file {path}. Check the path.")
    if files := [{"path": str(file), "label": file.stem} for file in sorted(path.glob("*.txt"))]:
        return files
    raise UserError(f"The folder {path} has no files such as positive.txt and negative.txt.")


def _columns(section: Config, file: Config) -> Config:
    wanted = {role: section[f"{role}_column"] for role in USUAL_NAMES}
    if "label" in file:
        return {f"{role}_column": None for role in wanted} | {"text_column": "text"}
    options = {key: section[key] for key in ("encoding", "sheet")}
    with open_table(Path(file["path"]), names=wanted.values(), **options) as table:
        if table.header == ["text"]:
            raise UserError(
                f"{table.name} has texts and no labels. Give a table with a header, or a folder "
                "with a file of lines for each label, such as positive.txt and negative.txt."
            )
        columns: dict[str, str | None] = {}
        for role in sorted(wanted, key=lambda role: wanted[role] == AUTO):
            # A column that the user named for one role is not also guessed for another.
            option = f"data.{role}_column="
            columns[role] = table.find(role, wanted[role], option, taken=columns.values())
    return {f"{role}_column": column for role, column in columns.items()}


def _records(section: Config, files: Sequence[Config]) -> Iterator[Record]:
    keys = [*(f"{role}_column" for role in USUAL_NAMES), "encoding", "sheet"]
    reader = Table(name="", language="", labels=[], **{key: section[key] for key in keys})
    for file in files:
        for record in reader.read(Path(file["path"])):
            yield record._replace(label=file.get("label", record.label))


def _label_names(section: Config, spellings: Sequence[str]) -> dict[str, str | None]:
    given = {label_key(key): name and str(name) for key, name in section["label_names"].items()}
    kept = [spelled for spelled in spellings if given.get(label_key(spelled), True)]
    column = section["label_column"] or ""
    if stray := stray_label(
        (spelled for spelled in kept if label_key(spelled) not in given), column
    ):
        raise UserError(
            f"The column {column!r} has the value {stray!r} among its ratings. Correct that row, "
            f"or drop it with 'data.label_names={{{stray}:null}}'."
        )
    names = name_labels(kept, column) | given
    return {key: name for key, name in sorted(names.items()) if key}


def _check_labels(counts: Counter[str], section: Config, least: int) -> None:
    source = f"column {section['label_column']!r}" if section["label_column"] else _FILE_NAME
    if not least <= len(counts) <= _MAX_LABELS:
        shown = [label[:20] for label in counts][:5]
        raise UserError(
            f"The {source} of {section['path']} gives {len(counts):,} labels, {shown}, and a "
            f"classifier takes 2 to {_MAX_LABELS}. Check the rows, and data.label_column."
        )


def _say(section: Config, counts: Counter[str]) -> None:
    columns = {role: section[f"{role}_column"] for role in USUAL_NAMES}
    roles = ", ".join(f"{role} in {column!r}" for role, column in columns.items() if column)
    log.info("Found %s. Language: %s.", roles, section["language"])
    spellings = defaultdict(list)
    for key, label in section["label_names"].items():
        if label and key != label_key(label):
            spellings[label].append(key)
    for label in section["labels"]:
        source = f", from {', '.join(spellings[label])}" if spellings[label] else ""
        log.info("  %s: %s rows%s", label, f"{counts[label]:,}", source)
