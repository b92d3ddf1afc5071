import shutil
import subprocess
import sys

import pytest

from tests.live import running_server
from tests.records import bridge
from tests.shared_data import ROOT

pytestmark = pytest.mark.encoder


def test_an_install_from_git_does_the_main_job_outside_the_checkout(tmp_path, monkeypatch):
    """pip clones and builds a wheel, front end included. The dependencies are those of this environment."""
    if not (shutil.which("npm") and (ROOT / ".git").exists()):
        pytest.skip("it takes npm and a clone")
    installed = tmp_path / "installed"
    monkeypatch.setenv("npm_config_prefer_offline", "true")  # `make install` has just fetched the same packages.
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", installed, f"git+{ROOT.as_uri()}"],
        check=True,
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    where = subprocess.check_output([sys.executable, "-c", "import ml; print(ml.__file__)"], text=True)
    assert where.startswith(str(installed))
    assert (installed / "ml/data/dutch/aardbeving.jsonl").exists(), "`samenloop starter` trains on these"

    with (
        running_server(tmp_path / "home", "--demo") as server,
        server.add_user("anna", project="p", role="admin") as client,
    ):
        (row,) = server.upload(client, "p", [{"text": bridge()["text"], "language": "nl"}])
        script = client.get(row["page"]).text.partition('src="')[2].partition('"')[0]
        assert "javascript" in client.get(script).headers["Content-Type"]
        assert server.finish(client, client.post(f"{row['href']}/suggest"))["state"] == "done"
        step = {"type": "accept_suggestion", "suggestion": client.get(row["href"]).json()["suggestions"][0]["id"]}
        client.post(f"{row['href']}/edits", json={"version": 0, "key": "k", "steps": [step]}).raise_for_status()
        assert client.get("/api/v1/projects/p/export/jsonl").json()["events"][0]["origin"] == "accepted"
