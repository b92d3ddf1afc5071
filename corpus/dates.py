"""Time expressions, resolved to days against the date of their article."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from corpus.dutch import calendar as words
from corpus.record import Span
from corpus.tokens import fold


class DateRange(NamedTuple):
    """The days on which something can have happened, both ends included."""

    first: date
    last: date

    def clashes(self, other: "DateRange") -> bool:
        return self.last < other.first or other.last < self.first


def _any_of(names: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(names, key=lambda name: (-len(name), name))) + ")"


_WEEKDAY, _STEP, _MONTH = _any_of(words.WEEKDAYS), _any_of(words.STEPS), _any_of(words.MONTHS)
_ANY_MONTH = _any_of({*words.MONTHS, *words.SHORT_MONTHS})
_PART = _any_of(words.PARTS_OF_DAY + words.PARTS_OF_DAY_IN_ENGLISH)
_YEAR = r"(?:1[5-9]|20)\d\d(?![.,]\d|\s(?:euro|dollar|mensen|meter|kilo|woningen|banen|people))"
_OF_YEAR = rf"(?:,?\s(?:van\s|of\s)?(?P<year>{_YEAR})|\s(?:van\s)?(?P<year_step>{_STEP})\s(?:jaar|year))?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_WEEK = r"(?:week|weekend|weekeinde)"

# Where two forms start at the same word, the earlier one wins.
_FORMS = {
    "iso": r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
    "digits": r"(?P<day>[0-3]?\d)[-/](?P<month>[01]?\d)[-/](?P<year>\d{4})",
    "day_month": rf"(?:{_WEEKDAY}{_PART}?,?\s|(?P<from_day>[0-3]?\d)(?:\s(?:en|op|tot|tot\sen\smet)\s|-))?"
    rf"{_DAY}\s(?P<month>{_ANY_MONTH}){_OF_YEAR}",
    "month_day": rf"(?:{_WEEKDAY},?\s)?(?P<month>{_ANY_MONTH})\.?\s{_DAY}\b(?![.:]\d){_OF_YEAR}",
    "month": rf"(?:(?P<step>{_STEP})\s|(?!(?:may|march)\s[a-z]))(?P<month>{_MONTH}){_OF_YEAR}",
    "season": rf"(?:(?P<step>{_STEP})|de|het|the)\s(?P<season>{_any_of(words.SEASON_STARTS)}){_OF_YEAR}",
    "week_day": rf"(?P<step>{_STEP})\sweek\s(?P<weekday>{_WEEKDAY}){_PART}?",
    "day_week": rf"(?P<weekday>{_WEEKDAY}){_PART}?\s(?:van\s)?(?P<step>{_STEP})\sweek",
    "weekday": rf"(?:(?P<step>{_STEP})\s)?(?P<weekday>{_WEEKDAY})(?:\s?(?P<part>{_PART}))?",
    "night": rf"vannacht|(?P<step>{_STEP})\s(?P<part>{_PART})",
    "near_day": rf"(?<!'s\s)(?<!\bde\s)(?P<name>{_any_of(words.DAY_OFFSETS)})(?:\s?(?P<part>{_PART}))?",
    "period": rf"(?P<step>{_STEP})\s(?P<unit>{_WEEK}|maand|month|jaar|year)",
    "ago": rf"(?P<count>\d{{1,3}}|{_any_of(words.NUMBERS)})\s(?P<unit>{_any_of(words.DAYS_IN)})\s(?:geleden|ago)",
    "ahead": rf"over\s(?P<count>\d{{1,3}}|{_any_of(words.NUMBERS)})\s(?P<unit>{_any_of(words.DAYS_IN)})",
    "year": rf"(?:^|(?<=\bin\s)|(?<=sinds\s)|(?<=since\s)|(?<=vanaf\s)|(?<=\btot\s)|(?<=\buit\s)|(?<=\bvan\s)"
    rf"|(?<=tussen\s)|(?<=\d{{4}}\sen\s)|(?<=\bna\s)|(?<=eind\s)|(?<=begin\s)|(?<=medio\s))(?P<year>{_YEAR})",
}
_PATTERNS = {kind: re.compile(form) for kind, form in _FORMS.items()}
_DATE = re.compile(
    r"\b(?=\w)(?:"
    + "|".join(f"(?P<{kind}>{re.sub(r'[(][?]P<[a-z_]+>', '(?:', form)})" for kind, form in _FORMS.items())
    + r")\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"\b(?:(?:in\sde\snacht\svan|op|in|na|sinds|sedert|vanaf|tot|tussen|tegen|per|elke|iedere|on|since|until|every)\s)?"
    r"(?:(?:begin|eind|half|medio|midden|eerder|later|early|late)\s)?\Z",
    re.IGNORECASE,
)
_JOINT = re.compile(r"\s(?:(?:op|tot|tot\sen\smet|van|(?<=\d{4}\s)en)\s)?")
_UNANCHORED = re.compile(
    r"\b(?:elke?|iedere?|every|each|die|dat|diezelfde|datzelfde|that|daarna|daarvoor|ervoor)\b"
    r"|\b(?:dag|dagen|daags|week|weken|maand|maanden|jaar)\s(?:na|voor|vóór)\b"
)
_OPEN_END = re.compile(r"(?:al |pas |kort |vlak |direct )?(?:sinds|sedert|vanaf|na|since|after)\b")
_OPEN_START = re.compile(r"(?:nog |zeker |kort |vlak )?(?:tot|voor|vóór|uiterlijk|until|before|by)\b")
_ANY_DAY = date(2024, 7, 3)
_FUTURE = re.compile(
    r"\b(?:zal|zullen|will|wordt|worden|moet|moeten|gaat|gaan|komt|komen|volgt|begint|vindt|doet|staat|verschijnt"
    r"|speelt|beslist|stemt|start|opent)\b"
)
_PAST = re.compile(r"\b(?:werd|werden|was|waren|had|hadden|heeft|hebben|kwam|kwamen|ging|gingen|were)\b")


def publication_date(published: str | None) -> date | None:
    return datetime.fromisoformat(published).date() if published else None


def find_time_expressions(text: str, within: Span | None = None) -> list[Span]:
    """The expressions that name a day or a period, with their preposition. Clock times and durations name none."""
    start, end = within or (0, len(text))
    found: list[Span] = []
    for match in _DATE.finditer(text, start, end):
        if found and _JOINT.fullmatch(text, found[-1].end, match.start()):
            found[-1] = Span(found[-1].start, match.end())
        else:
            lead_in = _LEAD_IN.search(text, max(found[-1].end if found else start, match.start() - 30), match.start())
            found.append(Span(lead_in.start() if lead_in else match.start(), match.end()))
    return found


def speaks_of_future(sentence: str) -> bool:
    """A guess from the verbs, for the `future` of `resolve`."""
    folded = fold(sentence)
    return bool(_FUTURE.search(folded)) and not _PAST.search(folded)


def resolve(expression: str, published: date | None, *, future: bool = False) -> DateRange | None:
    """None when the expression names no days, or needs a publication date that is missing.

    A bare "maandag" or "3 maart" is the latest such day up to the publication date, or with `future` the first from it.
    """
    folded = " ".join(fold(expression).split())
    matches = list(_DATE.finditer(folded))
    if not matches or _UNANCHORED.search(folded, 0, matches[0].start()):
        return None
    try:
        ranges = [found for match in matches if (found := _resolve_one(match, published, future))]
    except (ValueError, OverflowError):  # 31 February, or a day beyond the calendar
        return None
    if not ranges:
        return None
    firsts, lasts = zip(*ranges, strict=True)
    narrowest = DateRange(max(firsts), min(lasts))
    days = narrowest if narrowest.first <= narrowest.last else DateRange(min(firsts), max(lasts))
    if _OPEN_END.match(folded):
        return DateRange(days.first, date.max)
    return DateRange(date.min, days.last) if _OPEN_START.match(folded) else days


def expressions_clash(one: str, other: str, published: date | None) -> bool:
    """Whether two expressions of one article name different days, whichever way their tense is read."""
    if published is None and _forms_of(one) == _forms_of(other):
        # "Maandag" is not "dinsdag" on any day, but it may be "gisteren".
        published = _ANY_DAY
    ones, others = _readings(one, published), _readings(other, published)
    return bool(ones and others) and all(days.clashes(other_days) for days in ones for other_days in others)


@lru_cache(maxsize=1024)
def _readings(expression: str, published: date | None) -> tuple[DateRange, ...]:
    return tuple(days for future in (False, True) if (days := resolve(expression, published, future=future)))


def _forms_of(expression: str) -> list[tuple[str | None, bool]]:
    return [(match.lastgroup, bool(re.search(_YEAR, match[0]))) for match in _DATE.finditer(fold(expression))]


def _resolve_one(found: re.Match[str], today: date | None, future: bool) -> DateRange | None:
    kind = str(found.lastgroup)
    match = _PATTERNS[kind].fullmatch(found.string, found.start(), found.end())
    if not match:  # ignoring case also lets in "ſ" and "ı", which the word lists lack
        return None
    parts = {name: value for name, value in match.groupdict().items() if value}
    step = words.STEPS.get(parts.get("step", ""))
    if "year" in parts:
        return _in_year(parts, int(parts["year"]))
    if today is None:
        return None
    if "year_step" in parts:
        return _in_year(parts, today.year + words.STEPS[parts["year_step"]])
    if "month" in parts or "season" in parts:
        return _nearest([_in_year(parts, today.year + shift) for shift in (-1, 0, 1)], today, step, future)
    if kind in ("week_day", "day_week"):
        return _days(today, 7 * (step or 0) + words.WEEKDAYS[parts["weekday"]] - today.weekday())
    if kind == "weekday":
        return _weekday(parts, today, step, future)
    if kind == "near_day":
        offset = words.DAY_OFFSETS[parts["name"]]
        return _days(today, offset, offset + _is_night(parts))
    if kind == "night":
        if step is None or (step == 0 and _is_night(parts)):
            return _days(today, -1, 1)
        return None if parts["step"].startswith(("volgend", "next")) else _days(today, min(step, 0), max(step, 0))
    if kind == "period":
        return _period(parts, today, step or 0, future)
    unit = words.DAYS_IN[parts["unit"]]
    distance = unit * (words.NUMBERS.get(parts["count"]) or int(parts["count"])) * (-1 if kind == "ago" else 1)
    slack = max(1, unit * 2 // 3)
    return _days(today, distance - slack, distance + slack)


def _days(today: date, first: int, last: int | None = None) -> DateRange:
    return DateRange(today + timedelta(first), today + timedelta(first if last is None else last))


def _months(year: int, month: int, count: int = 1) -> DateRange:
    """`month` may run over either end of the year."""
    first_year, first = divmod(year * 12 + month - 1, 12)
    last_year, last = divmod(year * 12 + month + count - 2, 12)
    return DateRange(date(first_year, first + 1, 1), date(last_year, last + 1, monthrange(last_year, last + 1)[1]))


def _in_year(parts: dict[str, str], year: int) -> DateRange:
    if "season" in parts:
        start = words.SEASON_STARTS[parts["season"]]
        # "De winter van 2019" can be either of two.
        return _months(year, 0, 16) if start == 12 and "year" in parts else _months(year, start, 4)
    if "month" not in parts:
        return _months(year, 1, 12)
    name = parts["month"]
    month = words.MONTHS.get(name) or words.SHORT_MONTHS.get(name) or int(name)
    if "day" not in parts:
        return _months(year, month)
    day = int(parts["day"])
    is_leap_day = (month, day) == (2, 29)  # looked for in years that have none, too
    earlier = min(int(parts.get("from_day", day)) - day, 0)
    return _days(date(year, month, day - is_leap_day), earlier, is_leap_day)


def _nearest(candidates: list[DateRange], today: date, step: int | None, future: bool) -> DateRange:
    if step == -1:
        return max((days for days in candidates if days.last < today), default=candidates[0])
    if step == 1:
        return min(days for days in candidates if days.first > today)

    def distance(days: DateRange) -> int:
        ahead, behind = max((days.first - today).days, 0), max((today - days.last).days, 0)
        # The tense is only a guess, so a day close by on the other side still wins from one far away.
        return ahead + behind if step == 0 else (ahead + 8 * behind if future else 8 * ahead + behind)

    return min(candidates, key=distance)


def _weekday(parts: dict[str, str], today: date, step: int | None, future: bool) -> DateRange:
    ahead = (words.WEEKDAYS[parts["weekday"]] - today.weekday()) % 7
    is_past = step == -1 or (not step and not future and ahead > 0)
    offset = ahead - 7 if is_past else ahead or 7 * (step == 1)
    return _days(today, offset, offset + _is_night(parts))


def _is_night(parts: dict[str, str]) -> bool:
    return parts.get("part") in ("nacht", "night")


def _period(parts: dict[str, str], today: date, step: int, future: bool) -> DateRange:
    unit = parts["unit"]
    # "Afgelopen week" and "komende maand" can also count from today.
    is_rolling = parts["step"] in ("afgelopen", "voorbije", "komend", "komende")
    if unit.startswith("weeke"):
        saturday = 5 - today.weekday()
        is_over = step < 0 or (step == 0 and not future and saturday > 2)
        saturday += -7 if is_over else 7 * (step > 0 and saturday <= 0)
        return _days(today, saturday - 1, saturday + 1)
    if unit == "week":
        monday = 7 * step - today.weekday()
        days = _days(today, monday, monday + 6)
    elif words.DAYS_IN[unit] == 30:
        days = _months(today.year, today.month + step)
    else:
        days = _months(today.year + step, 1, 12)
    return DateRange(min(days.first, today), max(days.last, today)) if is_rolling else days
