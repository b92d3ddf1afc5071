"""The lines of docs/releases.md, from a running server to a trained model."""

import json
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.live import running_server, samenloop
from tests.shared_data import ROOT

LOAD = """
import json, sys
from datasets import load_dataset

data = load_dataset(sys.argv[1])
print(json.dumps({split: rows.to_list() for split, rows in data.items()}, default=str))
"""


@pytest.mark.encoder
def test_a_downloaded_release_loads_in_datasets_and_trains_a_model(tmp_path):
    files = sorted((ROOT / "ml/data/dutch").glob("*.jsonl"))[:6]
    with running_server(tmp_path / "home", SAMENLOOP_ENCODER="/none") as server:
        client = server.add_user("anna", project="nieuws", role="admin")
        server.upload(
            client, "nieuws", [json.loads(line) for file in files for line in file.read_bytes().splitlines()[:3]]
        )
        releases = "/api/v1/projects/nieuws/releases"
        job = server.finish(client, client.post(releases, json={"name": "v1", "layers": ["actions", "realis"]}))
        assert job["state"] == "done", job["error"]
        (tmp_path / "v1.zip").write_bytes(client.get(f"{releases}/v1/download").content)
    with ZipFile(tmp_path / "v1.zip") as archive:
        archive.extractall(folder := tmp_path / "v1")

    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hf")}
    loaded = subprocess.run([sys.executable, "-c", LOAD, folder], env=offline, capture_output=True, text=True)
    assert loaded.returncode == 0, loaded.stderr
    lines = {split: (folder / f"{split}.jsonl").read_bytes().splitlines() for split in ("train", "dev", "test")}
    assert json.loads(loaded.stdout) == {split: [*map(json.loads, some)] for split, some in lines.items()}

    data = ["--train", folder / "train.jsonl", "--dev", folder / "dev.jsonl"]
    samenloop("train", "--layers", "realis", *data, "-o", tmp_path / "model", home=tmp_path / "home")
    assert (tmp_path / "model/realis.safetensors").exists()
