"""Read W&B's offline runs back."""

import json
import struct
from pathlib import Path

from wandb.proto.wandb_internal_pb2 import Record

from sentilab.reporting.dashboards import dashboards


def wandb_records(run_folder):
    """An offline run is a LevelDB log: pieces with 7-byte headers, in blocks of 32 KiB."""
    [path] = Path(run_folder).glob("wandb/offline-run-*/*.wandb")
    log, at, pieces, records = path.read_bytes(), 7, b"", []
    while at < len(log):
        if -at % 32768 < 7:
            at += -at % 32768
        _, length, kind = struct.unpack_from("<IHB", log, at)
        pieces += log[at + 7 : at + 7 + length]
        at += 7 + length
        if kind in (1, 4):  # a whole record, or the end of one
            records.append(Record.FromString(pieces))
            pieces = b""
    return records


def values(items):
    return {".".join(item.nested_key) or item.key: json.loads(item.value_json) for item in items}


def missing_from(run_folder, board_name):
    """The keys that the dashboard's panels use, and that the run did not log."""
    records = wandb_records(run_folder)
    config = values(item for r in records for item in r.run.config.update)
    logged = values(item for r in records for item in (*r.history.item, *r.summary.update))
    logged = {key.partition(".")[0] for key in logged}
    [board] = (each for each in dashboards("me", "mine") if each.name == board_name)
    assert board._to_model().spec.section.panel_bank_config.sections  # what `save` would send
    missing = []
    for panel in (panel for section in board.sections for panel in section.panels):
        own = vars(panel)
        used = [own.get(key) for key in ("x", "y", "z", "table_name", "metrics")]
        used += [column.metric for column in own.get("columns", ())]
        used += [query["tableKey"] for query in own.get("query", {}).values()]
        keys = [key for some in used if some for key in (some if type(some) is list else [some])]
        assert keys
        for key in keys:
            name = getattr(key, "name", key)
            missing += [name] * (name not in (config if type(key).__name__ == "Config" else logged))
    return missing
