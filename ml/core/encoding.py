"""What the encoder made of one text, and the caches that keep it."""

import hashlib
import os
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from corpus.record import Span


@dataclass(frozen=True, eq=False)
class Encoding:
    """`states` is [subwords, kept layers, width] in float16. `starts` and `ends` place each subword in the text."""

    states: Tensor
    starts: Tensor
    ends: Tensor

    def ranges(self, spans: Sequence[Span]) -> tuple[Tensor, Tensor]:
        """Each span's first subword and the one past its last. A span of mere whitespace gets a neighbour."""
        edges = torch.tensor(spans, dtype=self.starts.dtype).reshape(-1, 2).T.contiguous()
        first = torch.searchsorted(self.ends, edges[0], right=True).clamp(max=len(self.states) - 1)
        return first, torch.maximum(torch.searchsorted(self.starts, edges[1]), first + 1)

    def means(self, spans: Sequence[Span]) -> Tensor:
        """[spans, kept layers, width] in float32: the mean over each span's subwords."""
        means = torch.empty(len(spans), *self.states.shape[1:])
        first, past = self.ranges(spans)
        for row, start, stop in zip(means, first.tolist(), past.tolist(), strict=True):
            torch.mean(self.states[start:stop], 0, dtype=torch.float32, out=row)
        return means


class EncodingCache:
    """In memory and, given a folder, on disk. In both, the least recently used go first."""

    def __init__(self, folder: Path | None = None, *, disk_bytes: int = 5 * 2**30, memory_bytes: int = 2**28) -> None:
        self._folder = folder
        self._disk_bytes = disk_bytes
        self._memory_bytes = memory_bytes
        self._memory: OrderedDict[str, Encoding] = OrderedDict()
        self._in_memory = 0
        self._written_since_trim = disk_bytes

    @staticmethod
    def key(encoder: str, text: str) -> str:
        return hashlib.sha256(f"{encoder}\0{text}".encode()).hexdigest()

    def get(self, key: str) -> Encoding | None:
        if key in self._memory:
            self._memory.move_to_end(key)
            return self._memory[key]
        if self._folder is None:
            return None
        path = self._folder / f"{key}.safetensors"
        try:
            os.utime(path)
            encoding = Encoding(**load_file(path))
        except (OSError, SafetensorError):  # Absent, damaged, or just now trimmed by another worker.
            return None
        self._remember(key, encoding)
        return encoding

    def put(self, key: str, encoding: Encoding) -> None:
        self._remember(key, encoding)
        if self._folder is None or encoding.states.nbytes > self._disk_bytes:
            return
        draft = self._folder / f"{uuid4().hex}.part"
        # A full or read-only disk costs speed later, and is no reason to fail now.
        with suppress(OSError, SafetensorError):
            self._folder.mkdir(parents=True, exist_ok=True)
            save_file(vars(encoding), draft)
            self._written_since_trim += draft.stat().st_size
            draft.replace(self._folder / f"{key}.safetensors")
            if self._written_since_trim > self._disk_bytes // 20:
                self._trim(self._folder)

    def _remember(self, key: str, encoding: Encoding) -> None:
        self._memory[key] = encoding
        self._in_memory += encoding.states.nbytes
        while self._in_memory > self._memory_bytes and len(self._memory) > 1:
            self._in_memory -= self._memory.popitem(last=False)[1].states.nbytes

    def _trim(self, folder: Path) -> None:
        """Leaves room for what will be written before the next trim."""
        room = self._disk_bytes - self._disk_bytes // 20
        files = [(file.stat(), file) for file in folder.iterdir() if file.suffix in (".safetensors", ".part")]
        for status, file in sorted(files, key=lambda entry: -entry[0].st_mtime_ns):
            room -= status.st_size
            if room < 0:
                file.unlink(missing_ok=True)
        self._written_since_trim = 0
