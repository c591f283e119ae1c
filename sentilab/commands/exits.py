"""How a command ends when it is not our bug: briefly, and with a non-zero status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sentilab.errors import UserError

_INTERRUPTED = 130


@contextmanager
def short_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
