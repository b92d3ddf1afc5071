import pytest

from clusters.models import Cluster
from tests.records import bridge


@pytest.fixture
def noor(client_as):
    return client_as("annotator", "noor")


@pytest.fixture
def piet(client_as):
    return client_as("annotator", "piet")


@pytest.fixture
def clusters(import_records):
    """Raw text: `brug` has two articles and `brand` one, and one article has no cluster."""
    text = bridge()["text"]
    import_records(
        {"id": "brug-1", "cluster": "brug", "text": text},
        {"id": "brug-2", "cluster": "brug", "text": text + " Fietsers rijden om."},
        {"id": "brand-1", "cluster": "brand", "text": "De brandweer bluste de loods."},
        {"id": "los", "text": "Het zwembad opent in mei."},
    )
    return {cluster.name: cluster for cluster in Cluster.objects.all()}
