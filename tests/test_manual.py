"""The manual's commands have valid settings and options, and its links lead somewhere."""

import re
import shlex

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser

from sentilab.checking import check_settings
from sentilab.commands import predict, report
from sentilab.commands.overrides import as_hydra_expects
from sentilab.composing import compose_config
from tests.tiny import ROOT

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
COMMAND = re.compile(r"(?:^|\| )(?:python (\w+)\.py|sentilab (\w+))(.*)", re.MULTILINE)
NOT_OURS = ("hydra", "--config-dir", "_NAME_")  # plugins, a user's configs, and a placeholder


def commands(*names):
    found = [
        (script or command, *shlex.split(rest, comments=True))
        for page in PAGES.values()
        for block in page.split("```")[1::2]
        for script, command, rest in COMMAND.findall(block.replace("\\\n", ""))
        if (script or command) in names and not any(word in rest for word in NOT_OURS)
    ]
    assert found
    return sorted(set(found))


@pytest.mark.parametrize("command", commands("train", "evaluate", "download"), ids=" ".join)
def test_a_commands_settings_are_valid(command):
    name, *arguments = command
    typed = [each for each in as_hydra_expects(arguments) if each != "-m"]
    last_job = [
        f"{each.key_or_group}={[*each.sweep_string_iterator()][-1]}"
        if each.is_sweep_override()
        else each.input_line
        for each in OverridesParser.create().parse_overrides(typed)
    ]
    config = compose_config(last_job, "evaluate" if name == "evaluate" else "train")
    if name == "evaluate":
        assert config["run"] or config["outputs"]
    else:
        check_settings(config)


@pytest.mark.parametrize("command", commands("predict", "report"), ids=" ".join)
def test_a_commands_options_exist(command):
    parser = {"predict": predict, "report": report}[command[0]]._parser()
    assert parser.parse_known_intermixed_args(command[1:])[1] == []


@pytest.mark.parametrize("path", sorted(PAGES), ids=lambda path: path.name)
def test_a_pages_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path]):
        target = (path.parent / file).resolve() if file else path
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
