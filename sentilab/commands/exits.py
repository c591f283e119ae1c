"""How a command ends when it is not our bug: briefly, and with a non-zero status."""

import errno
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
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except Exception as error:
        if _is_full_disk(error):
            sys.exit(
                "Error: The disk is full. Nothing that was saved is lost: make room, and go on "
                "with resume=DIR, or run the command again."
            )
        if isinstance(error, UserError | OSError):
            sys.exit(f"Error: {error}")
        raise


def _is_full_disk(error: BaseException | None) -> bool:
    """By the system's words: torch, safetensors and tokenizers each wrap them in their own way."""
    if error is None:
        return False
    said = any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT))
    return said or _is_full_disk(error.__context__)
