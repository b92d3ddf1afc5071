"""Names by a transformers token-classification model, in place of the rules."""

from collections.abc import Callable
from functools import cache
from typing import Any

from corpus.errors import UserError
from corpus.record import Name, Span
from workflow.cluster_index import NameFinder

_OVERLAP = 32
_LONGEST_WINDOW = 510


def name_finder(model: str) -> NameFinder:
    """`model` is a hub name or a folder, or empty for the rules. It is loaded when there is a text to read."""
    return NameFinder(model, lambda text: _names(_pipeline(model), text)) if model else NameFinder()


@cache
def _pipeline(model: str) -> Callable[[str], list[dict[str, Any]]]:
    from transformers import AutoConfig, AutoTokenizer, pipeline

    from ml.core.download import fetch

    folder = fetch(model)
    try:
        if not any(
            kind.endswith("ForTokenClassification") for kind in AutoConfig.from_pretrained(folder).architectures or ()
        ):
            raise ValueError("it is no token-classification model")
        tokenizer = AutoTokenizer.from_pretrained(folder)
        tokenizer.model_max_length = min(tokenizer.model_max_length, _LONGEST_WINDOW)
        tagger: Callable[[str], list[dict[str, Any]]] = pipeline(
            "token-classification",
            model=str(folder),
            tokenizer=tokenizer,
            aggregation_strategy="first",
            stride=_OVERLAP,
            model_kwargs={"use_safetensors": True},
        )
    except (OSError, ValueError) as error:
        raise UserError(f"The name model {model} cannot be used: {error}") from None
    return tagger


def _names(tagger: Callable[[str], list[dict[str, Any]]], text: str) -> list[Name]:
    names = []
    for found in tagger(text):
        words = text[found["start"] : found["end"]]
        # SentencePiece counts the space before a word as part of it.
        start = found["end"] - len(words.lstrip())
        if words.strip():
            names.append(Name(Span(start, start + len(words.strip())), found["entity_group"].lower()))
    return names
