"""`python -m tests.stored.make` keeps a data folder of this version, with what it gave, for later versions to open."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.live import running_server, wait_until

API = "/api/v1/projects/demo"


def work_in(server, client):
    """Leaves something in each kind of table: edits, an undo, decided suggestions, a knowledge base, a release."""
    rows = client.get(f"{API}/documents").json()["results"]
    row = next(row for row in rows if not row["layers"] and not row["version"])
    server.finish(client, client.post(f"{row['href']}/suggest"))
    first, second, *_ = (each["id"] for each in client.get(row["href"]).json()["suggestions"])
    steps = [
        {"type": "accept_suggestion", "suggestion": first},
        {"type": "reject_suggestion", "suggestion": second},
        {"type": "set_note", "id": "n1", "text": "Is dit een event? 🤔", "span": [0, 5]},
        {"type": "add_event", "id": "weg", "span": [0, 5]},
        {"type": "undo"},
    ]
    client.post(f"{row['href']}/edits", json={"version": 0, "key": "een", "steps": steps}).raise_for_status()
    concept = {"version": 0, "key": "een", "steps": [{"type": "add_concept", "id": "c1", "label": "Los concept"}]}
    client.post(f"{API}/clusters/{row['cluster_number']}/knowledge-base/edits", json=concept).raise_for_status()
    release = server.finish(client, client.post(f"{API}/releases", json={"name": "v1", "layers": ["extents"]}))
    assert release["state"] == "done", release["error"]
    wait_until(lambda: not client.get(f"{row['href']}/assistance").json()["refreshing"])
    return row["href"]


if __name__ == "__main__":
    kept = Path(__file__).parent / version("samenloop")
    with TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        with running_server(home, "--demo") as server, server.add_user("anna", project="demo", role="admin") as client:
            href = work_in(server, client)
            answers = {
                "edited": href,
                "export": [json.loads(line) for line in client.get(f"{API}/export/jsonl").content.splitlines()],
                "history": client.get(f"{href}/history").json(),
            }
        for folder in ("encodings", "broker"):
            shutil.rmtree(home / folder)
        (home / "secret-key").unlink()
        Path(scratch, "answers.json").write_text(json.dumps(answers))
        shutil.make_archive(str(kept), "zip", scratch)
