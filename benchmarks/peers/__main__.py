"""The peers' start-up: python -m benchmarks.peers RUN ROW_AS_JSON PEER [PEER]"""

import json
import sys
from pkgutil import resolve_name
from types import SimpleNamespace

from sentilab.runs import Run

if __name__ == "__main__":
    run, row, *peers = sys.argv[1:]
    for peer in peers:
        resolve_name(peer)(Run(run))([SimpleNamespace(**json.loads(row))], False)
