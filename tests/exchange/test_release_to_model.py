"""The lines of docs/releases.md, from a project to a trained model."""

import json
import os
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

from tests.api import API, finished
from tests.commands import run_command
from tests.shared_data import ROOT

LOAD = """
import json, sys
from datasets import load_dataset

data = load_dataset(sys.argv[1])
print(json.dumps({split: rows.to_list() for split, rows in data.items()}, default=str))
"""


def test_a_downloaded_release_loads_in_datasets_and_trains_a_model(admin, import_records, tiny_encoder, tmp_path):
    files = sorted((ROOT / "ml/data/dutch").glob("*.jsonl"))[:6]
    import_records(*(json.loads(line) for file in files for line in file.read_bytes().splitlines()[:3]))
    job = finished(admin, admin.post(f"{API}/releases", {"name": "v1", "layers": ["actions", "realis"]}))
    assert job["state"] == "done", job["error"]
    with ZipFile(BytesIO(admin.get(f"{API}/releases/v1/download").getvalue())) as archive:
        archive.extractall(folder := tmp_path / "v1")

    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hf")}
    loaded = subprocess.run([sys.executable, "-c", LOAD, folder], env=offline, capture_output=True, text=True)
    assert loaded.returncode == 0, loaded.stderr
    lines = {split: (folder / f"{split}.jsonl").read_bytes().splitlines() for split in ("train", "dev", "test")}
    assert json.loads(loaded.stdout) == {split: [*map(json.loads, some)] for split, some in lines.items()}

    data = ["--train", folder / "train.jsonl", "--dev", folder / "dev.jsonl"]
    run_command("train", "--layers", "realis", *data, "-o", tmp_path / "model", SAMENLOOP_ENCODER=tiny_encoder)
    assert (tmp_path / "model/realis.safetensors").exists()
