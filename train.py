"""The same as `sentilab train`. Add --help to see the settings."""

import sys

from sentilab.commands.main import main

if __name__ == "__main__":
    sys.argv.insert(1, "train")
    main()
