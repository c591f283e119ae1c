"""Corpus and backbone downloads, against servers on this machine."""

import functools
import hashlib
import http.server
import signal
import socket
import subprocess
import sys
import threading

import pytest
from huggingface_hub import constants

from scripts.leaderboard import downloaded
from sentilab import UserError
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.downloads import Download, locate
from sentilab.networks import pretrained

CONTENT = "label,review\n1,好\n".encode()
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def url(tmp_path):
    (tmp_path / "served").mkdir()
    (tmp_path / "served/书籍.csv").write_bytes(CONTENT)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def fetch(url, checksum=SHA256, name="书籍.csv"):
    return locate(f"books/{name}", [Download("books", url, {name: checksum})])


def test_a_missing_file_is_downloaded_once(url, tmp_path):
    assert fetch(url) == tmp_path / "data/books/书籍.csv"
    (tmp_path / "served/书籍.csv").unlink()
    assert fetch(url).read_bytes() == CONTENT


def test_a_published_systems_files_answer_the_test_set_in_turn(url, tmp_path):
    corpus = build_corpus(compose_config(["data=sample", "data.max_eval=3"])["data"])
    files = {"pos.out": b"one\n\n", "neg.out": b"three\n"}
    for name, content in files.items():
        (tmp_path / "served" / name).write_bytes(content)
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    rewrites = downloaded(Download("system", url, checksums), corpus)
    assert [rewrites[row.id] for row in corpus.test] == ["one", "", "three"]


def test_a_git_blob_id_serves_as_a_checksum(url):
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=CONTENT).decode()
    assert fetch(url, f"git-blob:{blob.strip()}").read_bytes() == CONTENT


@pytest.mark.parametrize(
    "fault", [{"checksum": "0" * 64}, {"checksum": "git-blob:0"}, {"name": "gone.csv"}]
)
def test_a_failed_download_leaves_nothing_and_says_where_to_put_the_file(url, tmp_path, fault):
    with pytest.raises(UserError, match=f"{url}/.* save it as {tmp_path}/data/books/"):
        fetch(url, **fault)
    assert not list((tmp_path / "data/books").iterdir())


def test_another_file_of_the_same_name_is_refused_and_kept(url):
    path = fetch(url)
    path.write_text("mine")
    with pytest.raises(UserError, match="checksum differs"):
        fetch(url)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("hub", ["without the model", "silent"])
def test_an_unreachable_backbone_names_another(url, tmp_path, monkeypatch, hub):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}" if hub == "silent" else url
        hub_url = functools.partial(pretrained.hf_hub_url, endpoint=address)
        monkeypatch.setattr(pretrained, "hf_hub_url", hub_url)
        monkeypatch.setattr(pretrained, "_SECONDS_TO_ANSWER", 0.2)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        with pytest.raises(UserError, match=r"(?s)mengzi-t5-base .*model/backbone=bert_zh"):
            pretrained.fetch("Langboat/mengzi-t5-base")


def test_an_unsupported_architecture_lists_the_supported(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    (tmp_path / "vocab.json").touch()
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(UserError, match=r"gpt2 model.*t5, mt5, bert"):
        pretrained.load_backbone(tmp_path)


def test_a_download_that_is_killed_starts_again(url, tmp_path):
    code = f"""
import os, signal, pooch
from sentilab.datamodules.downloads import Download, locate

def killed_halfway(self, url, path, pooch):
    with open(path, "w") as file:
        file.write("label,")
    os.kill(os.getpid(), signal.SIGKILL)

pooch.HTTPDownloader.__call__ = killed_halfway
locate("books/书籍.csv", [Download("books", "{url}", {{"书籍.csv": "{SHA256}"}})])
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGKILL
    assert fetch(url).read_bytes() == CONTENT
