"""Finding an encoder's files: in a folder, in the hub's cache, or on the hub."""

import hashlib
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, list_repo_files, try_to_load_from_cache
from tqdm import tqdm

from corpus.errors import UserError
from corpus.progress import Progress, no_progress

_WEIGHTS = "model.safetensors"
_KNOWN = {"50c69a1d3ed813db20ed5e478078b9e0": "FacebookAI/xlm-roberta-base"}
_SMALL_FILES = {
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "sentencepiece.bpe.model",
    "vocab.json",
    "vocab.txt",
    "merges.txt",
}


class EncoderUnavailable(UserError):
    pass


def local_folder(name: str) -> Path | None:
    """Where the encoder is on this machine, if it is. Makes no request."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    try:
        weights = try_to_load_from_cache(name, _WEIGHTS)
    except ValueError:
        raise EncoderUnavailable(f"the encoder {name} is neither a folder nor a name on the model hub") from None
    return Path(weights).parent if isinstance(weights, str) else None


def identify(source: str) -> tuple[str, str]:
    """The name that heads know the encoder by and, for a folder, a mark that changes with its weights.

    A copy of the starter's encoder goes by its hub name, so that the starter works on a machine without a network.
    """
    weights = Path(source).expanduser() / _WEIGHTS
    if not weights.is_file():
        return source, ""
    size = weights.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with weights.open("rb") as file:
        for sample in range(64):
            file.seek(size * sample // 64)
            digest.update(file.read(4096))
    mark = digest.hexdigest()[:32]
    return (_KNOWN[mark], "") if mark in _KNOWN else (str(weights.parent.resolve()), mark)


def fetch(name: str, progress: Progress = no_progress) -> Path:
    """The encoder's folder, downloaded if it is not here yet."""
    if folder := local_folder(name):
        return folder
    raised: list[Exception] = []

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            try:
                progress(min(self.n / self.total, 1) if self.total else 0)
            except Exception as error:
                raised.append(error)
                raise

    try:
        for file in _SMALL_FILES.intersection(list_repo_files(name)):
            hf_hub_download(name, file)
        # The weights come last, so that their presence means that everything is here.
        return Path(hf_hub_download(name, _WEIGHTS, tqdm_class=Bar)).parent
    except Exception as error:  # The hub's client lets the errors of its HTTP library through.
        if raised:
            raise raised[0] from None
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise EncoderUnavailable(
            f"the encoder {name} is not on this machine and could not be downloaded ({cause}); "
            f"SAMENLOOP_ENCODER takes a hub name or a folder with a {_WEIGHTS}"
        ) from None
