"""What a released version stored must open, whole, in this one."""

import json
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.live import running_server
from tests.records import assert_holds
from tests.stored.make import API

FOLDERS = sorted(Path(__file__).parent.glob("*.zip"))
assert FOLDERS


@pytest.mark.parametrize("kept", FOLDERS, ids=lambda path: path.stem)
def test_a_released_data_folder_opens_whole(kept, tmp_path):
    shutil.unpack_archive(kept, tmp_path)
    then = json.loads((tmp_path / "answers.json").read_text())
    with running_server(tmp_path / "home", SAMENLOOP_ENCODER="/none") as server:
        client, href = server.add_user("anna", project="demo", role="admin"), then["edited"]
        assert_holds(
            [json.loads(line) for line in client.get(f"{API}/export/jsonl").content.splitlines()], then["export"]
        )
        assert_holds(client.get(f"{href}/history").json(), then["history"])
        assert client.get(href).json()["suggestions"]
        assert client.get(f"{API}/search", params={"words": "brand"}).json()["results"]
        assert ZipFile(BytesIO(client.get(f"{API}/releases/v1/download").content)).testzip() is None

        undo_all = {"version": 1, "key": "terug", "steps": [{"type": "undo"}] * len(then["history"]["undo"])}
        client.post(f"{href}/edits", json=undo_all).raise_for_status()
        assert_holds(client.get(href).json(), {"events": [], "mentions": [], "notes": []})
