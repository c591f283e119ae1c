import shutil
from pathlib import Path

import pytest

from sentilab.commands.main import main
from sentilab.commands.overrides import with_sweep_folder
from sentilab.runs import Run
from tests.offline_runs import missing_from, values, wandb_records


def test_a_sweep_logs_each_job_survives_a_failure_and_goes_on(toy_arguments, toy_file, capsys):
    data = Path(shutil.copy(toy_file, "toy.csv"))

    def sweep(*more):
        arguments = toy_arguments("trainer.log_every_n_steps=2", *more, model="ript", data=data)
        main(["train", "-m", *arguments, "run_dir=my sweep"])

    def jobs():
        return [Run(path) for path in sorted(Path("my sweep").glob("lr=*/"))]

    with pytest.raises(SystemExit, match="diverged"):
        sweep("logger=default", "model.lr=0.1,1e38,0.2")
    runs = jobs()
    assert [run.finished for run in runs] == [True, True, False]
    records = [wandb_records(run.folder) for run in runs]
    started = [next(r.run for r in job if r.HasField("run")) for job in records]
    assert len({run.run_id for run in started}) == 3
    assert {run.run_group for run in started} == {"my sweep"}
    assert [run.display_name for run in started[:2]] == ["lr=0.1", "lr=0.2"]
    assert [values(run.config.update)["model/lr"] for run in started] == [0.1, 0.2, 1e38]
    codes = [next(r.exit.exit_code for r in job if r.HasField("exit")) for job in records]
    assert codes == [0, 0, 1]
    assert not missing_from(runs[0].folder, "Prompt length")

    capsys.readouterr()
    main(["report", "my sweep"])
    table, messages = capsys.readouterr()
    assert [line.split()[0] for line in table.splitlines()] == ["lr", "0.1", "0.2"]
    assert runs[2].folder.name in messages and "diverged" in messages
    assert Path("my sweep/report.html").read_text().count("<img") == 2

    (runs[1].folder / "metrics.json").unlink()  # as if it had been killed while testing
    sweep("model.lr=0.2,0.1")
    assert capsys.readouterr().err.count("Skipped") == 1 and runs[1].finished and len(jobs()) == 3
    data.write_text(data.read_text() + "soup,positive,very good\n")
    sweep("model.lr=0.1", "trainer.max_epochs=2")
    assert len(list(Path("my sweep").glob("*/metrics.json"))) == 3


def test_a_sweeps_folder_depends_on_its_fixed_settings_alone():
    def folder(command):
        [own] = (each for each in with_sweep_folder(command.split()) if "sweep.dir" in each)
        return own

    first = folder("-m data=waimai model.prompt_length=5,10 seed=0,1")
    assert "runs/sweep_prompt_length_seed-" in first
    assert folder("seed=range(3) model.prompt_length=5,20 data=waimai logger=csv -m") == first
    assert folder("-m data=asap model.prompt_length=5,10 seed=0,1") != first
