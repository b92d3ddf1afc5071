"""What both Django and the file-to-file commands read from the environment."""

import os
from pathlib import Path


def home() -> Path:
    return Path(os.environ.get("SAMENLOOP_HOME") or "~/.samenloop").expanduser().resolve()


def encoder_name() -> str:
    """A hub name or a folder."""
    return os.environ.get("SAMENLOOP_ENCODER") or "FacebookAI/xlm-roberta-base"
