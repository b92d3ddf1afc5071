"""What a name probably means. Case, accents, spaces and punctuation make no difference."""

import re
import unicodedata

from exchange.layers.mapping import Kind, Meaning


def _table(names: dict[Meaning, str]) -> dict[str, Meaning]:
    return {name: meaning for meaning, spellings in names.items() for name in spellings.split()}


_PARTICIPANTS = ("part", "participant", "human", "hpart", "humanpart", "humanparticipant", "deelnemer")
_THINGS = ("nhpart", "nh", "nonhuman", "nonhumanpart", "nonhumanparticipant", "nhparticipant", "nietmenselijk")
_NAMED = ("", "ent", "entity", "nam", "name", "named", "namedentity")
_NOMINAL = ("nom", "nominal", "nominaal", "pronominal")


def _joined(*parts: tuple[str, ...]) -> str:
    names = [""]
    for options in parts:
        names = [name + option for name in names for option in options]
    return " ".join(names)


_ROLES = _table(
    {
        "time": "time tijd eventtime timex timex3 date datum",
        "location": "loc location locatie plaats place eventlocation gpe",
        "human": _joined(_PARTICIPANTS, _NAMED),
        "human.per": _joined(("", *_PARTICIPANTS), _NAMED, ("per", "person", "persoon")),
        "human.org": _joined(("", *_PARTICIPANTS), _NAMED, ("org", "organization", "organisation", "organisatie")),
        "human.loc": _joined(_PARTICIPANTS, _NAMED, ("loc", "location", "locatie")),
        "human.nominal": _joined(_PARTICIPANTS, _NOMINAL),
        "nonhuman": _joined(_THINGS),
        "nonhuman.named": _joined(_THINGS, _NAMED[1:]),
        "nonhuman.nominal": _joined(_THINGS, _NOMINAL),
    }
)
_SPANS = _ROLES | _table(
    {
        "event": "event events eventmention extent eventextent gebeurtenis",
        "action": "action actions eventaction actie trigger eventtrigger",
        "mention": "mention entity entities entiteit entitymention argument arguments eventargument referent markable",
        "complex_event": "complexevent",
        "note": "note notes comment notitie opmerking",
    }
)
_PROPERTIES = _table(
    {
        "prominence.main": "main mainevent hoofd hoofdgebeurtenis",
        "prominence.background": "background backgroundevent achtergrond",
        "sentiment.positive": "positive positief",
        "sentiment.negative": "negative negatief",
        "sentiment.neutral": "neutral neutraal neu",
        "sentiment.conflict": "conflict",
        "realis.positive": "pos realis",
        "realis.negative": "neg irrealis",
        "subtype.named": "nam name named namedentity",
        "subtype.nominal": " ".join(_NOMINAL),
    }
)
_LINKS = _table(
    {
        "identity": "identity ident identiteit coref coreference coreferent corefers coreferentie same sameas alias "
        "equiv ana anaphora anaphoric cata cataphora cataphoric appos apposition pred disc",
        "part_whole": "partwhole partof deelgeheel subevent subsuper",
        "whole_part": "wholepart haspart geheeldeel supersub",
        "type_token": "typetoken",
        "token_type": "tokentype",
    }
)
_SLOTS = _ROLES | _table(
    {
        "action": "action actions eventaction actie trigger",
        "argument": "arg args argument arguments eventargument eventarguments",
        "member": "member members",
        "is_event": "isevent",
    }
)
_POSITIVE, _NEGATIVE = "pos positive positief", "neg negative negatief"
# The guidelines use these tags for two things each; the name of the feature or layer tells which.
_IN_CONTEXT: dict[str, dict[str, Meaning]] = {
    "realis|certainty|factual|modalit": _table(
        {"realis.positive": f"{_POSITIVE} true", "realis.negative": f"{_NEGATIVE} false"}
    ),
    "sentiment|polarit": _table({"sentiment.positive": _POSITIVE, "sentiment.negative": _NEGATIVE}),
    "nonhuman|nhpart": _table({"nonhuman.named": " ".join(_NAMED), "nonhuman.nominal": " ".join(_NOMINAL)}),
    "human|participant|subtype": _table({"human.loc": "loc location locatie"}),
    "^origin$": _table({"origin.accepted": "accepted", "origin.edited": "edited"}),
    "^(is)?main": _table({"prominence.main": "true", "prominence.background": "false"}),
}
_IN_SLOT_NAMES: dict[str, Meaning] = {
    "nonhuman|nhpart": "nonhuman",
    "human": "human",
    "^time|time$": "time",
    "locati": "location",
    "^action|eventaction": "action",
    "argument|participant": "argument",
}
_FEATURES = _table(
    {
        "concept": "concept identifier iri kb kbid kblink kbconcept knowledgebase reference",
        "note": "note notes comment comments annotatornotes notitie opmerking",
    }
)
_NO_TAGS = re.compile("id|eid|confidence|score|upos|xpos|posvalue|coarsevalue|lemma")
_LAYERS_WITHOUT_TAGS = re.compile("lemma|stem|pos.*|token|surfaceform|dependency|chunk|constituent|morpholog.*")


def propose(
    kind: Kind, layer: str, feature: str | None, tag: str | None, *, usual: Meaning | None, value: str = ""
) -> Meaning | None:
    """`usual` is what the format says; `value` is one value of the feature."""
    layer, feature, tag = _plain(layer), _plain(feature or ""), _plain(tag or "")
    match kind:
        case "span":
            return _span_layer(layer, usual)
        case "relation":
            return _LINKS.get(layer) or _SLOTS.get(layer) or ("identity" if "coref" in layer else usual)
        case "feature":
            return _feature(layer, feature, value)
        case "slot":
            by_part = (meaning for part, meaning in _IN_SLOT_NAMES.items() if re.search(part, feature))
            return _SLOTS.get(feature) or next(by_part, usual)
        case "relation_tag":
            return _LINKS.get(tag) or _SLOTS.get(tag)
    contexts = (tags for name in (feature, layer) for part, tags in _IN_CONTEXT.items() if re.search(part, name))
    tables = (*contexts, _SLOTS if kind == "slot_role" else _SPANS, _PROPERTIES)
    return next((table[tag] for table in tables if tag in table), None)


def _span_layer(layer: str, usual: Meaning | None) -> Meaning | None:
    if usual == "entity_in_chain":
        return "event_in_chain" if "event" in layer else usual
    if usual == "action" and "extent" not in layer and layer != "complexevent":
        return usual
    if layer == "namedentity":
        # INCEpTION's own layer for linking to a knowledge base.
        return "same_event"
    return _SPANS.get(layer) or _SPANS.get(layer.removesuffix("s")) or usual


def _feature(layer: str, feature: str, value: str) -> Meaning | None:
    if value.startswith(("http://", "https://")):
        return "concept"
    if layer == "complexevent" and feature in ("label", "name", "value"):
        return "label"
    if _SPANS.get(layer) == "note" and feature in ("text", "value"):
        return "note"
    if _NO_TAGS.fullmatch(feature) or _LAYERS_WITHOUT_TAGS.fullmatch(layer):
        return None
    return _FEATURES.get(feature, "tags")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).lower()))
