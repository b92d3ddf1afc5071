"""Encodes the two sentences of a pair of events, together or apart."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from corpus.record import Event, Record
from ml.core.encoder import padded
from ml.core.paper.reading import Read

MAX_LENGTH = 140
_SENTENCE_LENGTH = (MAX_LENGTH - 4) // 2


class Predicate(NamedTuple):
    """The subwords of an event's sentence, and which of them are its action."""

    sentence: tuple[int, ...]
    positions: tuple[int, ...]


Pair = tuple[Predicate, Predicate]


def predicate(tokenizer: Any, record: Record, event: Event) -> Predicate:
    """A sentence too long for half of the sequence is cut around the action."""
    first_word = min(event.anchor)
    start, end = next((each for each in record.sentences or () if each.overlaps(first_word)), event.span)
    split = tokenizer(record.text[start:end], add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    ids = split["input_ids"] or [tokenizer.unk_token_id]
    positions = [
        position
        for position, (first, last) in enumerate(split["offset_mapping"])
        if any(start + first < fragment.end and fragment.start < start + last for fragment in event.anchor)
    ] or [0]
    cut = max(min(positions[0] - _SENTENCE_LENGTH // 2, len(ids) - _SENTENCE_LENGTH), 0)
    kept = tuple(position - cut for position in positions if position < cut + _SENTENCE_LENGTH)
    return Predicate(tuple(ids[cut : cut + _SENTENCE_LENGTH]), kept)


def encode_pairs(read: Read, tokenizer: Any, pairs: Sequence[Pair], *, once_per_text: bool = False) -> Tensor:
    """[pairs, 3, width]: the CLS vector, and the summed vectors of each predicate.

    With `once_per_text`, pairs in the same two sentences share a pass, which gives the same result without dropout.
    """
    keys = [(one.sentence, other.sentence) if once_per_text else row for row, (one, other) in enumerate(pairs)]
    passes = dict(zip(keys, pairs, strict=True))
    rows = {key: row for row, key in enumerate(passes)}
    # RoBERTa and its kin put two separators between the sentences, BERT one.
    between = [tokenizer.sep_token_id] * (tokenizer.num_special_tokens_to_add(pair=True) - 2)
    ids, mask = padded(tokenizer, [[*one.sentence, *between, *other.sentence] for one, other in passes.values()])
    states = read(ids, mask)
    selectors = torch.zeros(len(pairs), 3, ids.shape[1])
    selectors[:, 0, 0] = 1
    for selector, (one, other) in zip(selectors, pairs, strict=True):
        selector[1, torch.tensor(one.positions) + 1] = 1
        selector[2, torch.tensor(other.positions) + 1 + len(one.sentence) + len(between)] = 1
    encoded: Tensor = selectors.to(states.device) @ states[[rows[key] for key in keys]]
    return encoded


def encode_apart(read: Read, tokenizer: Any, pairs: Sequence[Pair]) -> Tensor:
    """As `encode_pairs`, but each sentence is read by itself and a predicate is its first subword."""
    rows = {sentence: row for row, sentence in enumerate({side.sentence: None for pair in pairs for side in pair})}
    states = read(*padded(tokenizer, list(rows)))
    sentences = [[rows[one.sentence], rows[one.sentence], rows[other.sentence]] for one, other in pairs]
    positions = [[0, one.positions[0] + 1, other.positions[0] + 1] for one, other in pairs]
    return states[torch.tensor(sentences), torch.tensor(positions)]
