import pytest

from corpus.errors import UserError
from ml.core import download
from ml.core.encoder import Encoder


def test_a_download_reports_its_progress_and_a_failed_one_names_the_encoder(tmp_path, monkeypatch):
    def hub(name, file, tqdm_class=None):
        if name == "someone/absent":
            raise OSError("no route")
        if tqdm_class:
            with tqdm_class(total=4, initial=0, unit="B") as bar:
                bar.update(1)
                bar.update(3)
        return str(tmp_path / file)

    monkeypatch.setattr(download, "list_repo_files", lambda name: ["config.json", "model.safetensors"])
    monkeypatch.setattr(download, "hf_hub_download", hub)
    shares = []
    assert download.fetch("someone/encoder", shares.append) == tmp_path
    assert shares == [0.25, 1]
    with pytest.raises(UserError, match=r"someone/absent.*no route"):
        download.fetch("someone/absent")


@pytest.mark.encoder
def test_a_copy_of_the_default_encoder_in_a_folder_is_known_by_its_name():
    assert Encoder(str(download.fetch("FacebookAI/xlm-roberta-base"))).name == "FacebookAI/xlm-roberta-base"
