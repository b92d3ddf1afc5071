from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2s

from corpus.record import Layer, Span
from workflow.hints.wording import FIX_LABELS, RULES, Translated
from workflow.steps.types import RecordStep

_LONGEST_QUOTE = 60


@dataclass(frozen=True, slots=True)
class Hint:
    """`fix` is to be applied as one change. Where there is none, `fix_label` is None."""

    id: str
    rule: str
    layer: Layer
    events: tuple[str, ...]
    mentions: tuple[str, ...]
    span: Span | None
    message: Translated
    fix_label: Translated | None
    fix: tuple[RecordStep, ...]


@dataclass(frozen=True, slots=True)
class Fix:
    label: str
    steps: Sequence[RecordStep]
    words: str = ""


def make_hint(
    rule: str,
    span: Span | None,
    *,
    events: Sequence[str] = (),
    mentions: Sequence[str] = (),
    about: Sequence[str] | None = None,
    words: Sequence[str | Translated] = (),
    fix: Fix | None = None,
) -> Hint:
    """The id follows from the rule and from `about`, by default the items concerned; other edits leave it alone."""
    layer, message = RULES[rule]
    subject = "\0".join((*events, *mentions) if about is None else about)
    return Hint(
        id=f"{rule}:{blake2s(subject.encode(), digest_size=6).hexdigest()}",
        rule=rule,
        layer=layer,
        events=tuple(events),
        mentions=tuple(mentions),
        span=span,
        message=_filled(message, words),
        fix_label=_filled(FIX_LABELS[fix.label], [fix.words]) if fix else None,
        fix=tuple(fix.steps) if fix else (),
    )


def shortened(words: str) -> str:
    return " ".join(words[:_LONGEST_QUOTE].split()) + "…" * (len(words) > _LONGEST_QUOTE)


def _filled(template: Translated, words: Sequence[str | Translated]) -> Translated:
    return {
        language: text.format(*(shortened(word) if isinstance(word, str) else word[language] for word in words))
        for language, text in template.items()
    }
