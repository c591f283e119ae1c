"""`sentilab export`: a copy of a run that predicts with no cache and no network."""

import argparse
import logging
import shutil

from sentilab.errors import UserError
from sentilab.files import atomic
from sentilab.runs import NOT_THE_MODEL, Run
lazy from sentilab.assembly import backbone_folder, load_method, pretrained_folders

log = logging.getLogger(__name__)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("sentilab export", description=__doc__)
    parser.add_argument("run", metavar="RUN", help="the folder of a finished run")
    parser.add_argument("out", metavar="OUT", help="a new folder")
    options = parser.parse_args(arguments)
    export(Run.open(options.run), Run(options.out))


def export(run: Run, copy: Run) -> None:
    if copy.folder.resolve().is_relative_to(run.folder.resolve()):
        raise UserError(f"{copy} is inside the run. Export to a folder outside it.")
    if copy.folder.exists() and (copy.folder.is_file() or any(copy.folder.iterdir())):
        raise UserError(f"{copy} is in use, and is never overwritten. Name a new folder.")
    load_method(run)  # a damaged run is better found here than where the copy is going
    folders = pretrained_folders(run.config, run)
    models = {run.pretrained(role).name: folder for role, folder in folders.items()}
    if "backbone" in run.config["model"]:
        models[run.backbone.name] = backbone_folder(run.config, run)
    with atomic(copy.folder) as draft:
        shutil.copytree(run.folder, draft, ignore=NOT_THE_MODEL, copy_function=shutil.copyfile)
        for name, folder in models.items():
            if not folder.is_relative_to(run.folder):
                shutil.copytree(folder, draft / name, copy_function=shutil.copyfile)
    log.info("Exported. %s", copy.usage)
