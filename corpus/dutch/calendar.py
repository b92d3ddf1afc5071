"""The words for days, months and stretches of time."""


def _numbered(names: str, first: int) -> dict[str, int]:
    """Entries are separated by spaces, and the spellings of one entry by slashes."""
    return {name: number for number, entry in enumerate(names.split(), first) for name in entry.split("/")}


WEEKDAYS = _numbered(
    "maandag/monday dinsdag/tuesday woensdag/wednesday donderdag/thursday vrijdag/friday zaterdag/saturday "
    "zondag/sunday",
    0,
)
MONTHS = _numbered(
    "januari/january februari/february maart/march april mei/may juni/june juli/july augustus/august september "
    "oktober/october november december",
    1,
)
SHORT_MONTHS = _numbered("jan feb/febr mrt/mar apr mei jun jul aug sep/sept okt/oct nov dec", 1)
NUMBERS = _numbered(
    "een/één/one/a twee/two drie/three vier/four vijf/five zes/six zeven/seven acht/eight negen/nine tien/ten "
    "elf/eleven twaalf/twelve dertien veertien vijftien zestien zeventien achttien negentien twintig",
    1,
)
DAY_OFFSETS = {
    **_numbered("eergisteren/eergister gisteren/gister/yesterday vandaag/today/tonight morgen/tomorrow overmorgen", -2),
    **dict.fromkeys(("vanochtend", "vanmorgen", "vanmiddag", "vanavond", "vannamiddag"), 0),
}
PARTS_OF_DAY = ("ochtend", "morgen", "voormiddag", "namiddag", "middag", "avond", "nacht")
PARTS_OF_DAY_IN_ENGLISH = ("morning", "afternoon", "evening", "night")
STEPS = _numbered(
    "vorig/vorige/afgelopen/voorbije/verleden/last dit/deze/this volgend/volgende/komend/komende/aanstaande/next", -1
)
DAYS_IN = {
    **dict.fromkeys(("dag", "dagen", "day", "days"), 1),
    **dict.fromkeys(("week", "weken", "weeks"), 7),
    **dict.fromkeys(("maand", "maanden", "month", "months"), 30),
    **dict.fromkeys(("jaar", "jaren", "year", "years"), 365),
}
SEASON_STARTS = {
    **dict.fromkeys(("lente", "voorjaar", "spring"), 3),
    **dict.fromkeys(("zomer", "summer"), 6),
    **dict.fromkeys(("herfst", "najaar", "autumn"), 9),
    "winter": 12,
}
