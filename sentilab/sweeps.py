"""A sweep's jobs. Each is keyed by its settings, so that a second launch does only what is left."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from sentilab.errors import UserError
from sentilab.files import digest, sha256, write_text
from sentilab.settings import Config, flattened

FAILED = ".failed"  # beside a job's folder, a file with this ending holds the cause
NOT_THE_EXPERIMENT = (
    *("run_dir", "resume", "logger", "callbacks.checkpoint."),
    *("trainer.enable_progress_bar", "trainer.log_every_n_steps"),
)
_LONGEST_NAME = 60


def job_name(overrides: Sequence[str]) -> str:
    """From those that vary, such as `prompt_length=5 seed=0`."""
    return " ".join(re.sub(r"^[+~]*(model\.|trainer\.)?|['\"]", "", each) for each in overrides)


@contextmanager
def job_folder(sweep: Path, name: str, config: Config) -> Iterator[Path]:
    """An earlier launch's, if it had these settings. A failure inside the block is noted."""
    settings = {k: v for k, v in flattened(config).items() if not k.startswith(NOT_THE_EXPERIMENT)}
    # A file that was edited makes a new job.
    files = [Path(v) for k, v in settings.items() if k.endswith(".path") and isinstance(v, str)]
    key = digest([settings, [sha256(path) for path in files if path.is_file()]])[:10]
    readable = re.sub(r"[^\w.=-]+", "_", name)[:_LONGEST_NAME].lstrip(".") or "job"
    with FileLock(sweep / f".{key}.lock"):  # a sweeper may ask for the same job twice at once
        folder = next(sweep.glob(f"*-{key}"), sweep / f"{readable}-{key}")
        for note in sweep.glob(f"*-{key}{FAILED}"):
            note.unlink()
        try:
            yield folder
        except Exception as error:
            cause = str(error) if isinstance(error, UserError) else repr(error)
            write_text(folder.with_name(folder.name + FAILED), cause + "\n")
            raise
