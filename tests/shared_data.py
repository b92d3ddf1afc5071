"""The public corpora and sample files, which are not part of this repository."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = Path(os.environ.get("SAMENLOOP_SHARED") or ROOT.parent / "shared")

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=f"{SHARED} is absent; set SAMENLOOP_SHARED")
