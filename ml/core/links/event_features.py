"""The table of a set of events, from one article or from several.

Nearly all of it says how alike two events are rather than what they are, so that it carries over to other stories
and from English to Dutch.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from math import log, log1p

import torch
from torch import Tensor

from corpus.dutch.function_words import PREPOSITIONS
from corpus.dutch.verbs import AUXILIARIES, COPULAS, REPORTING
from corpus.record import Span
from ml.core.links.article import Article, stem
from ml.core.links.fields import GENERAL, INCIDENTS
from ml.core.links.occurrence import Occurrence
from ml.core.links.recent import Recent
from ml.core.links.space import Space
from ml.core.links.table import both, column, columns, cosines, distances, either_way, overlap, same, shared, trigrams

_DEFINITE = frozenset(("de", "het", "the", "zijn", "haar", "hun", "his", "her", "their", "its"))
_POINTING = frozenset(("deze", "dit", "die", "dat", "this", "that", "these", "those"))
_INDEFINITE = frozenset(("een", "a", "an"))
_ANOTHER = frozenset(
    "ander andere eerder eerdere vorige nieuwe tweede derde opnieuw weer ook soortgelijke vergelijkbare destijds "  # noqa: SIM905
    "geleden another other earlier previous previously second third again also similar ago last".split()
)
_SAYING = REPORTING | {"say", "tell", "report", "add", "announce", "confirm", "claim", "state", "accord", "according"}
_ALIGNED_WORDS = 6

Features = dict[str, Tensor]
_WORDINGS: Recent[tuple[Tensor, Features, Features]] = Recent(6)


def event_features(events: Sequence[Occurrence], space: Space) -> tuple[Tensor, Features, Features]:
    """The actions' vectors, the features of each event, and those of each pair."""
    wording = partial(_from_wording, events, space)
    if events[0].document is events[-1].document:
        # An edit of an argument or a link changes none of this.
        actions, items, pairs = _WORDINGS.get(
            (space, events[0].article), [event.event.anchor for event in events], wording
        )
    else:
        actions, items, pairs = wording()
    times = {
        "has a time": column([event.time is not None for event in events]),
        "long before": column([event.is_long_before for event in events]),
    }
    return actions, items | times, dict(pairs)


def _from_wording(events: Sequence[Occurrence], space: Space) -> tuple[Tensor, Features, Features]:
    actions = _vectors(events, space, lambda event: [event.core])[:, 0]
    pairs = _action_pairs(events, actions) | _sentence_pairs(events, space) | _position_pairs(events)
    return actions, _items(events, actions, pairs, space), pairs


def coreference_features(events: Sequence[Occurrence], space: Space) -> tuple[Tensor, Features, Features]:
    """Those of `event_features`, with how alike the events' arguments and articles are."""
    actions, items, pairs = event_features(events, space)
    return actions, items, pairs | _argument_pairs(events) | _article_pairs(events, space)


def articles_of(events: Sequence[Occurrence]) -> tuple[list[Article], Tensor]:
    """The events' articles, and for each event the number of its own."""
    articles = list(dict.fromkeys(event.article for event in events))
    return articles, torch.tensor([articles.index(event.article) for event in events])


def _vectors(events: Sequence[Occurrence], space: Space, spans: Callable[[Occurrence], list[Span]]) -> Tensor:
    """[events, spans of each, kept layers, width]"""
    vectors, rows = _distinct_vectors(events, space, spans)
    return vectors[rows]


def _distinct_vectors(
    events: Sequence[Occurrence], space: Space, spans: Callable[[Occurrence], list[Span]]
) -> tuple[Tensor, Tensor]:
    """A vector for each different span, and [events, spans of each] with its row."""
    parts: list[Tensor] = []
    rows = []
    for document, run in groupby(events, lambda event: event.document):
        wanted = [spans(event) for event in run]
        distinct = dict.fromkeys(span for own in wanted for span in own)
        numbers = {span: row for row, span in enumerate(distinct, sum(map(len, parts)))}
        parts.append(space.means(document, list(numbers)))
        rows += [[numbers[span] for span in own] for own in wanted]
    return torch.cat(parts), torch.tensor(rows)


def _action_pairs(events: Sequence[Occurrence], actions: Tensor) -> Features:
    lemmas = [event.lemma for event in events]
    stems = [event.stems for event in events]
    letters = shared([trigrams(lemma) for lemma in lemmas])
    incidents = column([bool(event.families & {GENERAL, *INCIDENTS}) for event in events])
    general = column([GENERAL in event.families for event in events])[:, None] * incidents > 0
    return {
        **{f"action, layer {layer}": cosines(actions[:, layer]) for layer in range(actions.shape[1])},
        "same lemma": same(lemmas),
        "same form": same([event.wording.lower() for event in events]),
        "same ending": same([lemma[-5:] for lemma in lemmas]),
        "stems": overlap(stems),
        "same field": shared([{field for _, field in event.fields} for event in events]) > 0,
        "same family": shared([event.families for event in events]) > 0,
        "both have a field": both([event.families - {GENERAL} for event in events]),
        "general word for an incident": general | general.T,
        **either_way("letters", letters / letters.diagonal().clamp(min=1)),
        **either_way("action near the other", shared(stems, [e.nearby(e.neighbours, 8) for e in events]).clamp(max=1)),
    }


def _sentence_pairs(events: Sequence[Occurrence], space: Space) -> Features:
    def stretches(event: Occurrence) -> list[Span]:
        sentence, own = event.sentence, event.tokens
        left = range(max(sentence.start, own.start - 5), own.start) or own
        right = range(own.stop, min(sentence.stop, own.stop + 5)) or own
        return [event.article.span_of(tokens) for tokens in (sentence, left, right)]

    def nearest_words(event: Occurrence) -> list[Span]:
        tokens = (event.neighbours or [event.tokens.start])[:_ALIGNED_WORDS] * _ALIGNED_WORDS
        return [event.article.tokens[token] for token in tokens[:_ALIGNED_WORDS]]

    def numbers(event: Occurrence) -> dict[str, float]:
        return event.nearby([token for token in event.neighbours if event.article.words[token][0].isdigit()], 8)

    sentence, left, right = _vectors(events, space, stretches).unbind(1)
    vectors, rows = _distinct_vectors(events, space, nearest_words)
    # [events, words, events]: how like each word of the one is to the likest word of the other.
    best = cosines(vectors[:, :2])[rows].amax(1).T.contiguous()[rows]
    stems = [event.sentence_stems for event in events]
    spread = Counter(word for own in {frozenset(own) for own in stems} for word in own)
    names = [event.article.name_stems(event.sentence) for event in events]
    figures = [numbers(event) for event in events]
    same_figures, nearest_figure = shared(figures), column([max(own.values(), default=0) for own in figures])
    return {
        "sentence, low": cosines(sentence[:, 0]),
        "sentence, high": cosines(sentence[:, 1]),
        "left": cosines(left[:, 1]),
        "right": cosines(right[:, 1]),
        "around": cosines(left + right),
        **either_way("nearest words aligned", best[:, :2].mean(1)),
        **either_way("near words aligned", best.mean(1)),
        "sentence words": overlap(stems),
        "rare sentence words": overlap([{word: spread[word] ** -0.5 for word in own} for own in stems]),
        "close words": overlap([event.nearby(event.neighbours, 2) for event in events]),
        "near words": overlap([event.nearby(event.neighbours, 6) for event in events]),
        "word before": same([event.word_before() or None for event in events]),
        "names": overlap(names),
        "both have names": both(names),
        "numbers": same_figures.clamp(max=1),
        "other numbers": nearest_figure * nearest_figure[:, None] * (same_figures == 0),
    }


def _position_pairs(events: Sequence[Occurrence]) -> Features:
    together = same([event.document for event in events])
    apart = distances([event.article.sentence_number(event.core.start) for event in events])
    tokens = distances([event.tokens.start for event in events])
    return {
        "same article": together,
        "same sentence": together & (apart == 0),
        "next sentence": together & (apart == 1),
        "sentences apart": together * apart.clamp(max=40).log1p(),
        "tokens apart": together * tokens.clamp(max=1000).log1p(),
        "side by side": together * (-tokens / 3).exp(),
    }


def _argument_pairs(events: Sequence[Occurrence]) -> Features:
    pairs: Features = {}
    around = [event.sentence_stems for event in events]
    articles, rows = articles_of(events)
    anywhere = [article.stem_counts.keys() for article in articles]
    for role, stems in {
        "time": [event.stems_of([event.time] if event.time else []) for event in events],
        "place": [event.stems_of(event.places) for event in events],
        "participant": [event.stems_of(event.participants) for event in events],
        "first participant": [event.stems_of(event.participants[:1]) for event in events],
    }.items():
        sizes = column([len(own) for own in stems])[:, None]
        in_sentence = shared(stems, around) / sizes.clamp(min=1)
        unheard_of = (sizes - shared(stems, anywhere)[:, rows]) / sizes.clamp(min=1)
        pairs[role] = overlap(stems)
        pairs[f"both have a {role}"] = both(stems)
        pairs[f"{role} in the other's sentence"] = torch.maximum(in_sentence, in_sentence.T)
        pairs[f"{role} not in the other's article"] = torch.maximum(unheard_of, unheard_of.T)

    first, last = column([[day.toordinal() for day in event.days or ()] or [0, 0] for event in events]).T
    dated = both([event.days for event in events])
    clash = (last[:, None] < first) | (last < first[:, None])
    published = column([event.article.day for event in events])
    # An article seldom tells of what happened after it was written.
    too_late = (first[:, None] > published) & (published > 0) & (first <= published)[:, None]
    return pairs | {"same days": dated & ~clash, "other days": dated & clash, "too late": too_late | too_late.T}


def _article_pairs(events: Sequence[Occurrence], space: Space) -> Features:
    articles, rows = articles_of(events)
    days = [article.day for article in articles]
    squares = {
        "article": cosines(torch.stack([space.place(article.mean_state, article)[:2] for article in articles])),
        "article words": overlap([article.bag for article in articles]),
        "article names": overlap([article.all_name_stems for article in articles]),
        "leads": overlap([article.lead_stems for article in articles]),
        "days apart": both(days) * (distances(days).clamp(max=365) / 7).log1p(),
    }
    stems = [event.stems for event in events]
    return {name: square[rows][:, rows] for name, square in squares.items()} | {
        **either_way("action in the article", shared(stems, [a.bag for a in articles])[:, rows].clamp(max=3)),
        **either_way("action in the lead", shared(stems, [a.lead_stems for a in articles])[:, rows].clamp(max=1)),
    }


def _items(events: Sequence[Occurrence], actions: Tensor, pairs: Features, space: Space) -> Features:
    def describe(event: Occurrence) -> dict[str, float]:
        article = event.article
        before = {event.word_before(), event.word_before(2)}
        word = article.words[event.tokens.start]
        number = article.sentence_number(event.core.start)
        lead = article.lead_stems
        return {
            "english": article.is_english,
            "first sentence": number == 0,
            "sentence": log1p(min(number, 40)),
            "share of the article": event.core.start / len(article.text),
            "place in the sentence": log1p(event.tokens.start - event.sentence.start),
            "words": log(min(len(event.tokens), 5)),
            "definite": event.word_before() in _DEFINITE,
            "definite further back": event.word_before(2) in _DEFINITE,
            "pointed at": event.word_before() in _POINTING,
            "indefinite": bool(before & _INDEFINITE),
            "after a preposition": bool(before & PREPOSITIONS),
            "another, near": bool(before & _ANOTHER),
            "another": not _ANOTHER.isdisjoint(article.words[event.sentence.start : event.sentence.stop]),
            "saying": word in _SAYING or event.lemma in _SAYING,
            "light verb": word in COPULAS or word in AUXILIARIES or not article.is_content[event.tokens.start],
            "general word": GENERAL in event.families,
            "incident": bool(event.families & INCIDENTS),
            "harm": "harm" in event.families,
            "repeated": log(min(article.stem_counts[stem(word)], 8) or 1),
            "in the lead": bool(event.stems & lead),
            "sentence like the lead": len(lead & event.sentence_stems) / (len(event.neighbours) + 1),
            # These two depend on the arguments. They keep their place here, and event_features fills them in.
            "has a time": 0,
            "long before": 0,
        }

    others = 1 - torch.eye(len(events))
    elsewhere = others * ~pairs["same sentence"]
    wholes = torch.stack([space.place(event.article.mean_state, event.article) for event in events])
    return columns([describe(event) for event in events]) | {
        "like its article": torch.cosine_similarity(actions[:, 1], wholes[:, 1]),
        "like the other actions": (pairs["action, layer 1"] * others).sum(1) / others.sum(1).clamp(min=1),
        "like other sentences": (pairs["sentence words"] * elsewhere).sum(1) / elsewhere.sum(1).clamp(min=1),
        "share with its lemma": ((pairs["same lemma"] * others).sum(1) / (len(events) + 10)).sqrt(),
    }
