"""The encoder: one pass over a text, in overlapping windows, that every head then shares."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from corpus.progress import Progress, no_progress
from ml.core.download import EncoderUnavailable, fetch, identify
from ml.core.encoding import Encoding, EncodingCache

# Layers 3, 8 and 10 of twelve: the word itself, the layer where languages meet best, and the word in its context.
# Those above serve the masked-word task, so they are not run at all.
KEPT_DEPTHS = (3 / 12, 8 / 12, 10 / 12)
_WINDOW = 510
_OVERLAP = 64
# Padding wastes a CPU's time, and a CPU gains nothing from a batch that outgrows its caches.
_BATCH_SUBWORDS = {"cpu": 1024, "cuda": 32768}
_CHARACTERS_PER_BATCH_SUBWORD = 32


class Window(NamedTuple):
    """Subwords `start` to `stop` are read, and those from `keep_start` to `keep_stop` kept."""

    start: int
    stop: int
    keep_start: int
    keep_stop: int


def windows(length: int) -> list[Window]:
    """As few as will do, all of one size; each subword is kept from the window where it has most context."""
    count = max(math.ceil((length - _OVERLAP) / (_WINDOW - _OVERLAP)), 1)
    size = math.ceil((length + (count - 1) * _OVERLAP) / count)
    starts = [(length - size) * index // max(count - 1, 1) for index in range(count)]
    cuts = [0, *((left + size + right) // 2 for left, right in pairwise(starts)), length]
    return [Window(start, start + size, *kept) for start, kept in zip(starts, pairwise(cuts), strict=True)]


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def best_precision(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        return torch.float16
    # Without instructions for it, bfloat16 is slower than float32.
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def load_network(name: str, dtype: torch.dtype) -> Any:
    from transformers import AutoModel, logging  # Seconds to import, which a run on cached encodings never needs.

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    # cuDNN plans its attention anew for every length, which takes several times as long as encoding an article.
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        return AutoModel.from_pretrained(fetch(name), dtype=dtype, use_safetensors=True)
    except (OSError, ValueError, SafetensorError) as error:
        raise EncoderUnavailable(f"the encoder {name} cannot be loaded: {error}") from None


def load_tokenizer(name: str) -> Any:
    from transformers import AutoTokenizer

    try:
        return AutoTokenizer.from_pretrained(fetch(name))
    except (OSError, ValueError) as error:
        raise EncoderUnavailable(f"the tokenizer of the encoder {name} cannot be loaded: {error}") from None


def padded(tokenizer: Any, sequences: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """A batch with its special tokens, and its attention mask."""
    rows = [torch.tensor([tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]) for ids in sequences]
    ids = pad_sequence(rows, batch_first=True, padding_value=tokenizer.pad_token_id)
    return ids, torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]


class Encoder:
    """`source` is a hub name or a folder. Nothing is loaded until a text turns up that is not in the cache."""

    def __init__(
        self,
        source: str,
        cache: EncodingCache | None = None,
        *,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        self.source = source
        self.name, self._mark = identify(source)
        self.device = device or best_device()
        self.dtype = dtype or best_precision(self.device)
        self.batch_subwords = _BATCH_SUBWORDS[self.device.type]
        self._cache = cache or EncodingCache()

    def load(self, progress: Progress = no_progress) -> None:
        """Downloads and loads now, so that the first text need not wait. `progress` follows the download."""
        fetch(self.source, progress)
        self._encode(["."])

    @cached_property
    def tokenizer(self) -> Any:
        return load_tokenizer(self.source)

    @cached_property
    def network(self) -> Any:
        network = load_network(self.source, self.dtype)
        if not hasattr(getattr(network, "encoder", None), "layer"):
            raise EncoderUnavailable(f"the encoder {self.source} is not of the BERT or RoBERTa family")
        del network.encoder.layer[round(KEPT_DEPTHS[-1] * network.config.num_hidden_layers) :]
        try:
            return network.to(self.device).eval()
        except torch.OutOfMemoryError:
            raise self._too_little_memory() from None

    def _too_little_memory(self) -> EncoderUnavailable:
        return EncoderUnavailable(f"{self.device} has too little free memory for {self.name}")

    def encode(self, text: str) -> Encoding:
        return next(self.encode_all([text]))

    def encode_all(self, texts: Iterable[str]) -> Iterator[Encoding]:
        """In order, reading only a few batches ahead."""
        waiting: list[str] = []
        characters = 0
        for text in texts:
            waiting.append(text)
            characters += len(text)
            if characters >= self.batch_subwords * _CHARACTERS_PER_BATCH_SUBWORD:
                yield from self._through_cache(waiting)
                waiting, characters = [], 0
        yield from self._through_cache(waiting)

    def _through_cache(self, texts: Sequence[str]) -> list[Encoding]:
        keys = {
            text: self._cache.key(f"{self.name}{self._mark} {KEPT_DEPTHS} {_WINDOW} {_OVERLAP}", text) for text in texts
        }
        found = {text: encoding for text, key in keys.items() if (encoding := self._cache.get(key))}
        if missing := [text for text in keys if text not in found]:
            for text, encoding in zip(missing, self._encode(missing), strict=True):
                self._cache.put(keys[text], encoding)
                found[text] = encoding
        return [found[text] for text in texts]

    def _encode(self, texts: list[str]) -> list[Encoding]:
        width = self.network.config.hidden_size
        split = self.tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        encodings = []
        work: list[tuple[Window, list[int], Tensor]] = []
        for ids, offsets in zip(split["input_ids"], split["offset_mapping"], strict=True):
            # A text of nothing but control characters has no subwords, and heads count on at least one.
            ids, offsets = (ids, offsets) if ids else ([self.tokenizer.unk_token_id], [(0, 1)])
            states = torch.empty(len(ids), len(KEPT_DEPTHS), width, dtype=torch.float16)
            starts, ends = torch.tensor(offsets, dtype=torch.int32).T
            encodings.append(Encoding(states, starts.clone().contiguous(), ends.clone().contiguous()))
            work += [(window, ids, states) for window in windows(len(ids))]
        work.sort(key=lambda item: item[0].start - item[0].stop)
        while work:
            longest = work[0][0].stop - work[0][0].start + 2
            batch = work[: max(self.batch_subwords // longest, 1)]
            try:
                outputs = self._forward([ids[window.start : window.stop] for window, ids, _ in batch])
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise self._too_little_memory() from None
                self.batch_subwords = len(batch) * longest // 2
                continue
            for (window, _, states), output in zip(batch, outputs, strict=True):
                kept = slice(window.keep_start - window.start, window.keep_stop - window.start)
                states[window.keep_start : window.keep_stop] = output[kept]
            del work[: len(batch)]
        return encodings

    @torch.no_grad()
    def _forward(self, sequences: list[list[int]]) -> Tensor:
        ids, mask = padded(self.tokenizer, sequences)
        hidden = self.network(ids.to(self.device), mask.to(self.device), output_hidden_states=True).hidden_states
        depths = (round(depth * self.network.config.num_hidden_layers) for depth in KEPT_DEPTHS)
        kept = torch.stack([hidden[depth][:, 1:] for depth in depths], 2)
        # From a GPU, the copy into ordinary memory takes longer than the encoding.
        return torch.empty(kept.shape, dtype=torch.float16, pin_memory=kept.is_cuda).copy_(kept)
