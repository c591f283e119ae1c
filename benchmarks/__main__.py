"""Time sentilab beside its peers. Each benchmark's module says how."""

import argparse
from importlib import import_module

from scripts.results import SPEED, machine
from sentilab.files import write_json
from sentilab.reporting.tabulating import markdown

NAMES = (
    "prompt_tuning",
    "implicit_prompt",
    "prediction",
    "streaming",
    "scoring",
    "prompt_transfer",
    "ctat",
    "smrfgan",
    "editor",
    "gpu",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help=f"of {', '.join(NAMES)}")
    parser.add_argument("--save", action="store_true", help=f"write {SPEED}/NAME.json")
    options = parser.parse_args()
    for name in options.names:
        table = import_module(f"benchmarks.{name}").measure()
        print(f"\n{name}\n{markdown(table) if table else 'Skipped: no GPU.'}", flush=True)
        if options.save and table:
            write_json(SPEED / f"{name}.json", {"hardware": machine(), "table": table})
