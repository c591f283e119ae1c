"""Every job of every preset that sweeps has settings that its model and its corpus accept."""

from itertools import product

import pytest
from hydra import compose, initialize_config_module
from hydra.core.override_parser.overrides_parser import OverridesParser

from sentilab.assembly import method_factory
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.resolving import resolve
from tests.tiny import ROOT

PRESETS = sorted(path.stem for path in ROOT.glob("conf/experiment/[!_]*.yaml"))
STUDIES = [name for name in PRESETS if any(w in name for w in ("_paper_", "_study_", "_margins_"))]


def swept(preset):
    """For each setting that it sweeps, the overrides that give its values."""
    with initialize_config_module("sentilab.conf", version_base="1.3"):
        config = compose("train", [f"experiment={preset}"], return_hydra_config=True)
    parse = OverridesParser.create().parse_override
    return [
        [f"{key}={value}" for value in parse(f"{key}={values}").sweep_string_iterator()]
        for key, values in config.hydra.sweeper.params.items()
        if key != "seed"
    ]


@pytest.mark.parametrize("preset", STUDIES)
def test_a_studys_first_and_last_jobs_have_valid_settings_of_their_own(preset, backbones):
    jobs = list(product(*swept(preset)))
    configs = []
    for job in dict.fromkeys([jobs[0], jobs[-1]]):
        tiny = f"model.backbone.name={backbones['bert']}"
        configs.append(config := resolve(compose_config([f"experiment={preset}", *job, tiny])))
        method_factory(config)
        build_corpus(config["data"])
    assert len(jobs) == 1 or configs[0] != configs[1]


@pytest.mark.parametrize(
    ("preset", "source"),
    [("msapt_paper_prompts", "paper_mix"), ("fast_msapt_study_prompts_cpu", "yf_amazon")],
)
def test_a_study_gives_a_generalist_to_each_prompt_model_but_ript(preset, source, backbones):
    common = [f"experiment={preset}", f"model.backbone.name={backbones['bert']}"]
    for data, model, *_ in product(*swept(preset)):
        generalist = resolve(compose_config([*common, data, model]))["model"]["generalist"]
        assert (generalist and generalist["source"]) == (None if model == "model=ript" else source)
