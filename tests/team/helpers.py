"""Short ways to set up a team in tests."""

from clusters.models import Cluster
from corpus.record import LAYERS
from tests.api import API, ok
from tests.editing import editors, step
from workflow.assignments.handing_out import hand_out


def assign(user, subject, blind=False):
    """Gives a member a cluster, or a document that has none."""
    kind = "clusters" if isinstance(subject, Cluster) else "documents"
    return hand_out(project=subject.project, annotators=[user], blind=blind, **{kind: [subject.pk]}).assignments[0]


def visible(client):
    return [row["id"] for row in ok(client.get(f"{API}/documents"))["results"]]


def finish_all(client):
    """Finishes every layer of every document that the client sees."""
    for editor in editors(client):
        editor.do(step("finish_layers", layers=LAYERS))
