"""A peer's start-up: python -m benchmarks.peers PEER RUN ROW_AS_JSON"""

import json
import sys
from pkgutil import resolve_name
from types import SimpleNamespace

from sentilab.runs import Run

if __name__ == "__main__":
    peer, run, row = sys.argv[1:]
    resolve_name(peer)(Run(run))([SimpleNamespace(**json.loads(row))], False)
