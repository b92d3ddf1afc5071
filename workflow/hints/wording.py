"""What each hint and each fix says. `{0}`, `{1}` and so on are filled in by the rule."""

from corpus.record import Layer

Translated = dict[str, str]


def _both(nl: str, en: str) -> Translated:
    return {"nl": nl, "en": en}


RULES: dict[str, tuple[Layer, Translated]] = {
    "closing_punctuation": (
        "extents",
        _both(
            "Het leesteken aan het eind hoort niet bij het event. Stop na het laatste woord.",
            "The closing punctuation is not part of the event. Stop after the last word.",
        ),
    ),
    "across_sentences": (
        "extents",
        _both(
            "Dit event loopt door in een andere zin. Een event blijft gewoonlijk binnen één zin; negeer dit als de "
            "zinsgrens niet klopt.",
            "This event runs into another sentence. An event normally stays within one; dismiss this if the sentence "
            "boundary is wrong.",
        ),
    ),
    "in_quotation": (
        "extents",
        _both(
            "Dit event staat in een citaat. Wat iemand letterlijk zegt, wordt niet geannoteerd.",
            "This event is inside a quotation. What someone says in their own words is not annotated.",
        ),
    ),
    "main_clause_no_event": (
        "extents",
        _both(
            "De hoofdzin is hier geen event, en dan telt wat erin staat ook niet mee. Gebeurt er in de hoofdzin wel "
            "iets, markeer die dan ook.",
            "The main clause is no event here, so what it contains does not count either. If something does happen "
            "in the main clause, mark that too.",
        ),
    ),
    "no_action": (
        "actions",
        _both(
            "Dit event heeft nog geen actie. Kies het woord dat het meest zegt over wat er gebeurt.",
            "This event has no action yet. Choose the word that says most about what happens.",
        ),
    ),
    "copula_action": (
        "actions",
        _both(
            "‘{0}’ beschrijft een toestand. Zonder duidelijke handeling, begin of einde is er geen event.",
            "‘{0}’ describes a state. Without a clear act, start or end there is no event.",
        ),
    ),
    "modal_action": (
        "actions",
        _both(
            "‘{0}’ is een hulpwerkwoord. Alleen het hoofdwerkwoord is de actie, want dat zegt wat er gebeurt.",
            "‘{0}’ is a modal or auxiliary. Only the main verb is the action, because it says what happens.",
        ),
    ),
    "wish_action": (
        "actions",
        _both(
            "‘{0}’ drukt een wens uit. Een wens is geen event, en wat er gewenst wordt ook niet.",
            "‘{0}’ expresses a wish. A wish is no event, and neither is the thing wished for.",
        ),
    ),
    "reporting_action": (
        "actions",
        _both(
            "‘{0}’ geeft alleen door wat iemand zegt. Dat is geen event, tenzij de mededeling zelf het nieuws is.",
            "‘{0}’ only passes on what someone says. That is no event, unless the telling is itself the news.",
        ),
    ),
    "no_main_event": (
        "prominence",
        _both(
            "Er is geen hoofdevent. Waarom is dit artikel geschreven? De kop wijst meestal de weg.",
            "No event is Main. Why was this article written? The headline usually tells.",
        ),
    ),
    "mixed_prominence": (
        "event_coreference",
        _both(
            "In deze keten is ‘{0}’ (zin {1}) hoofdevent en ‘{2}’ (zin {3}) achtergrond. Elke vermelding van het "
            "hoofdevent telt als hoofdevent.",
            "In this chain ‘{0}’ (sentence {1}) is Main and ‘{2}’ (sentence {3}) is Background. Every mention of the "
            "main event is Main.",
        ),
    ),
    "time_without_preposition": (
        "arguments",
        _both(
            "Bij een tijd hoort het voorzetsel erbij, hier ‘{0}’.",
            "A time includes its preposition, here ‘{0}’.",
        ),
    ),
    "place_with_preposition": (
        "arguments",
        _both(
            "Bij een plaats blijft het voorzetsel erbuiten, hier ‘{0}’.",
            "A place leaves out its preposition, here ‘{0}’.",
        ),
    ),
    "argument_in_argument": (
        "arguments",
        _both(
            "‘{0}’ ligt binnen het argument ‘{1}’. Een argument wordt als geheel gemarkeerd, zonder zijn delen.",
            "‘{0}’ lies inside the argument ‘{1}’. An argument is marked as a whole, without its parts.",
        ),
    ),
    "argument_with_clause": (
        "arguments",
        _both(
            "Dit argument loopt door in de bijzin met ‘{0}’. Een bijzin na een komma hoort er niet bij.",
            "This argument runs into the clause with ‘{0}’. A clause after a comma is left out.",
        ),
    ),
    "argument_across_edge": (
        "arguments",
        _both(
            "‘{0}’ steekt uit het event. Kort het argument in, of maak het event langer.",
            "‘{0}’ sticks out of its event. Shorten the argument, or extend the event.",
        ),
    ),
    "argument_elsewhere": (
        "arguments",
        _both(
            "‘{0}’ staat in een andere zin dan het event. Een argument komt uit dezelfde zin; een keten legt het "
            "verband met de rest.",
            "‘{0}’ is in another sentence than its event. An argument comes from the same sentence; a chain makes "
            "the connection with the rest.",
        ),
    ),
    "clashing_entity_types": (
        "entity_coreference",
        _both(
            "‘{0}’ ({1}) en ‘{2}’ ({3}) zitten in één keten. Wat naar hetzelfde verwijst, heeft hetzelfde type; "
            "alleen een nominale vermelding past overal bij.",
            "‘{0}’ ({1}) and ‘{2}’ ({3}) are in one chain. Mentions of one thing share a type; only a nominal fits "
            "any.",
        ),
    ),
    "clashing_dates": (
        "event_coreference",
        _both(
            "‘{0}’ en ‘{1}’ zijn niet dezelfde dag. Events in één keten gebeuren op hetzelfde moment.",
            "‘{0}’ and ‘{1}’ are not the same day. Events in one chain happen at the same time.",
        ),
    ),
}

ENTITY_TYPES: dict[str, Translated] = {
    "per": _both("persoon", "person"),
    "org": _both("organisatie", "organisation"),
    "loc": _both("regio", "region"),
    "named": _both("ding met naam", "named thing"),
    "time": _both("tijd", "time"),
}

FIX_LABELS: dict[str, Translated] = {
    "drop_punctuation": _both("Leesteken weglaten", "Leave out the punctuation"),
    "keep_sentence": _both("Inkorten tot ‘{0}’", "Shorten to ‘{0}’"),
    "delete_event": _both("Event verwijderen", "Delete the event"),
    "set_action": _both("‘{0}’ als actie nemen", "Make ‘{0}’ the action"),
    "make_main": _both("‘{0}’ hoofdevent maken", "Make ‘{0}’ Main"),
    "make_chain_main": _both("Hele keten hoofdevent", "Make the whole chain Main"),
    "set_span": _both("Wijzigen in ‘{0}’", "Change to ‘{0}’"),
    "drop_argument": _both("‘{0}’ als argument weghalen", "Remove ‘{0}’ as an argument"),
    "split_off": _both("‘{0}’ uit de keten halen", "Take ‘{0}’ out of the chain"),
}
