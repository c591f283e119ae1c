"""Build kenlm from its release, and install it beside this Python. It needs a C++ compiler.

The release holds C++ that an old Cython wrote, which no Python since 3.13 compiles. So that file is
written afresh from its source, as kenlm's maintainer advises: github.com/kpu/kenlm/issues/270
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASE = "0.3.0"


def _run(module: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"kenlm-{RELEASE}")
        _run("pip", "download", "-q", "--no-binary=kenlm", "-d", folder, f"kenlm=={RELEASE}")
        shutil.unpack_archive(f"{source}.tar.gz", folder)
        _run("cython", "--cplus", "-3", source / "python" / "kenlm.pyx")
        _run("pip", "install", "-q", source)
