"""Actions that are missing, and verbs that make no event."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from corpus.dutch.function_words import ARTICLES, PREPOSITIONS, RELATIVES, SUBORDINATORS
from corpus.dutch.verbs import AUXILIARIES, COPULAS, MODALS, PARTICLES, REPORTING, REPORTING_PAIRS, TO_BE, WISHES
from corpus.lemmas import lemma
from corpus.record import Event, Record, Span
from workflow.hints.extents import deletion
from workflow.hints.hint import Fix, Hint, make_hint
from workflow.hints.prose import Prose, Word
from workflow.steps.types import UpdateEvent

_HELPERS = MODALS | AUXILIARIES | TO_BE
_NO_ACTION = _HELPERS | COPULAS | WISHES | REPORTING
_BEFORE_NOUN = (ARTICLES | PREPOSITIONS | {"haar", "hun"}) - {"te"}
_CLAUSE_OPENERS = SUBORDINATORS | RELATIVES
_NOT_VERBS = PREPOSITIONS | _CLAUSE_OPENERS | PARTICLES | {"afgelopen"}


def action_hints(record: Record, prose: Prose) -> Iterator[Hint]:
    for event in record.events:
        if not event.action:
            fix = _set_action(event, _only_noun(event, prose) or _main_verb(event, prose), prose)
            yield make_hint("no_action", event.span, events=[event.id], fix=fix)
        elif hint := _wrong_verb(event, prose):
            yield hint


def _wrong_verb(event: Event, prose: Prose) -> Hint | None:
    words = [word for fragment in sorted(event.action) for word in prose.words(fragment)]
    helpers = [word for word in words if word.form in _HELPERS]
    rest = [word for word in words if word.form not in _HELPERS]
    forms = tuple(word.form for word in rest if word.form not in ("zich", "te"))

    def hint(rule: str, about: Sequence[Word], fix: Fix | None) -> Hint:
        quoted = prose.quote(*(word.span for word in about))
        return make_hint(rule, about[0].span, events=[event.id], words=[quoted], fix=fix)

    if WISHES.intersection(forms[:1]):
        return hint("wish_action", rest[:1], deletion(event))
    if wish := _wish_before(event, words, prose):
        return hint("wish_action", wish, deletion(event))
    if len(forms) == 1 and forms[0] in COPULAS:
        return hint("copula_action", rest, deletion(event))
    if (len(forms) == 1 and forms[0] in REPORTING) or forms in REPORTING_PAIRS:
        may_be_the_news = event.span.start < prose.lead_end and event.prominence != "background"
        # Who "meldt zich" turns up, and reports nothing.
        turns_up = "meld" in forms[0] and any(word.form == "zich" for word in prose.words(event.span))
        return None if may_be_the_news or turns_up else hint("reporting_action", rest, deletion(event))
    if not helpers:
        return None
    is_modal = any(word.form in MODALS for word in helpers)
    if rest:
        if is_modal or (len(forms) == 1 and _is_inflected_verb(forms[0], prose)):
            return hint("modal_action", helpers, _set_action(event, rest, prose))
        # "Werd onwel" is a change, "is ziek" is not.
        is_state = len(forms) == 1 and helpers[0].form in TO_BE
        return hint("copula_action", words, deletion(event)) if is_state else None
    if (verb := _main_verb(event, prose, after_modal=is_modal)) or is_modal:
        return hint("modal_action", helpers, _set_action(event, verb, prose))
    return hint("copula_action", helpers, deletion(event))


def _wish_before(event: Event, action: list[Word], prose: Prose) -> list[Word]:
    """The "wil" of "De stad wil de brug slopen", when "slopen" is the action."""
    if not action or not action[-1].form.endswith("n") or action[0].span.start <= event.span.start:
        return []
    before = prose.words(Span(event.span.start, action[0].span.start))
    if any(word.form in _CLAUSE_OPENERS or word.form in _HELPERS for word in before):
        return []
    # "Wilde" and "wil" are also an adjective and a noun: "wilde zwijnen", "tegen zijn wil".
    wishes = [word for previous, word in pairwise(before) if word.form in WISHES and previous.form not in _BEFORE_NOUN]
    return wishes[:1]


def _set_action(event: Event, words: Sequence[Word], prose: Prose) -> Fix | None:
    spans = tuple(word.span for word in words)
    return Fix("set_action", [UpdateEvent(id=event.id, action=spans)], prose.quote(*spans)) if spans else None


def _only_noun(event: Event, prose: Prose) -> list[Word]:
    words = [word for word in prose.words(event.span) if word.form not in ARTICLES]
    return words if len(words) == 1 and words[0].form not in _NO_ACTION else []


def _main_verb(event: Event, prose: Prose, *, after_modal: bool = False) -> list[Word]:
    """The verb and its particle, where only one word can be it: a wrong offer is worse than none."""
    words = prose.words(event.span)
    if not words:
        return []
    last = words[-1]
    if after_modal and last.form.endswith(("en", "aan")) and last.form not in _NO_ACTION | _NOT_VERBS:
        return [last] if lemma(last.form, prose.language) == last.form else []
    verbs = [
        word
        for index, word in enumerate(words)
        if word.form not in _NO_ACTION
        and word.span.of(prose.text).islower()
        and (not index or words[index - 1].form not in _BEFORE_NOUN)
        and _is_inflected_verb(word.form, prose)
    ]
    if len(verbs) != 1 or any(word.form in _CLAUSE_OPENERS for word in words[1 : words.index(verbs[0])]):
        return []
    return [*verbs, last] if last.form in PARTICLES else verbs


def _is_inflected_verb(form: str, prose: Prose) -> bool:
    if form in _NOT_VERBS:
        return False
    base = lemma(form, prose.language)
    return base != form and base.endswith(("en", "aan")) and not form.startswith(base)
