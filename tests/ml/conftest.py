import pytest

from annotation_server.home import encoder_name
from ml.core.model import Model
from ml.reading import make_reader


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """The starter model on the real encoder."""
    return Model(make_reader(encoder=encoder_name(), home=tmp_path_factory.mktemp("encodings")))
