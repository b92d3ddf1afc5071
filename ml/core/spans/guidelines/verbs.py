"""Which words are actions: no copulas, wishes or reports, and the main verb without its helpers (section 2.2)."""

import re
from enum import IntEnum

from corpus.dutch import word_set
from corpus.dutch.verbs import PARTICLES, TO_BE
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.lexicon import sections
from ml.core.spans.syntax.tree import VERBS, Word

SUBJECTS = ("nsubj", "nsubj:pass")
_NO_PREDICATE = ("aux", "aux:pass", "cop", "amod", "fixed", "flat", "compound:prt", "case", "mark")
# Forms that the lemmatiser, which sees no context, gives to another word.
_LEMMAS = {
    "waren": "zijn",
    "geworden": "worden",
    "zagen": "zien",
    "lagen": "liggen",
    "leken": "lijken",
    "wezen": "wijzen",
    "bericht": "berichten",
}
_POSTURES = word_set("zijn hebben staan liggen zitten blijven hangen")
_SET_IN_MOTION = word_set("opstaan afstaan toestaan bijstaan plaatshebben ophangen voorzitten")
_ACTIONS_WITH_OBJECT = word_set("voorkomen vinden houden vormen")
_WISHED = word_set("plan zins voornemens")
_DEGREES = word_set("zeer erg diep heel nogal behoorlijk steeds altijd")
_PRONOMINAL = re.compile(r"(?:er|hier|daar|waar)(?:aan|voor|over|toe|om|bij|van|mee)")
_READER = word_set("je jij u jullie")
_LABELLING = word_set("beschrijven omschrijven bestempelen betitelen typeren")
_STATES_WITH = {"gaan": "om", "draaien": "om", "getuigen": "van", "maken": "zorgen", "verwijzen": "naar"}
_CLOSING_MARKS = frozenset("\"'”’»")
_POINTERS = word_set("dat dit het wat zo niets iets")
_SPEECH_ONLY_WITH_A_CLAUSE = word_set("stellen aangeven betogen opmerken uitleggen toelichten")
_ASKING = word_set("vragen afvragen")
_SOUNDING = word_set("klinken luiden heten")
_TO_WHAT_WAS_SAID = word_set("eraan hieraan daaraan aan")
_LOOSE_PARTICLES = (PARTICLES | {"vandoor", "onderuit", "overboord"}) - word_set("verder waar goed samen thuis")
# Verbs that say too little without one of these words (example 13).
_LIGHT_VERBS = {
    "gaan": word_set("beroep cassatie cassatieberoep staking failliet akkoord start vlammen"),
    "komen": word_set("leven botsing aanvaring val stilstand actie opstand macht"),
    "brengen": word_set("leven"),
    "kosten": word_set("leven"),
    "raken": word_set("gewond zwaargewond lichtgewond bekneld vermist slaags bewusteloos beschadigd zoek"),
    "steken": word_set("brand"),
    "staken": word_set("brand"),
    "vliegen": word_set("brand"),
    "nemen": word_set("gebruik beslag ontslag afscheid"),
    "slaan": word_set("vlucht"),
    "doen": word_set("uitspraak aangifte"),
    "openen": word_set("vuur"),
}


class Sense(IntEnum):
    NONE = 0
    ACTION = 1
    HELPER = 2
    STATE = 3
    WISH = 4
    SPEECH = 5


def is_verb(word: Word) -> bool:
    return (word.tag in VERBS or word.tag == "AUX") and word.relation not in _NO_PREDICATE


def _base(verb: Word) -> str:
    return _LEMMAS.get(verb.form, verb.lemma)


def verb_lemma(verb: Word) -> str:
    base = _base(verb)
    return "".join(part.form for part in _particles(verb) if not base.startswith(part.form)) + base


def _particles(verb: Word) -> list[Word]:
    """The parser can also take the "hieraan" of "voegde hieraan toe" for one, and the "weg" of "sloot de weg af"."""
    parts = (part for part in verb.dependents("compound:prt") if not _PRONOMINAL.fullmatch(part.form))
    return [part for part in parts if part.tag != "DET" and (part.forms("case") or not part.forms("det"))]


def in_class(verb: Word, name: str) -> bool:
    return verb_lemma(verb) in sections("verbs")[name]


def helped_verb(word: Word) -> Word | None:
    """The "bouwen" of "gaat bouwen", "liet bouwen" and "wist te bouwen"."""
    for child in word.children:
        if child.relation == "xcomp" and child.tag == "INFINITIVE":
            helps = is_verb(word) and in_class(word, "helper") and (word.lemma, child.form) != ("laten", "weten")
            return child if helps else None
    return None


def clause_of(verb: Word) -> list[Word]:
    """The verb, followed by the helpers above it."""
    return [verb, *clause_of(verb.head)] if verb.head and helped_verb(verb.head) is verb else [verb]


def clause_dependents(verb: Word, *relations: str) -> list[Word]:
    clause = clause_of(verb)
    return [child for word in clause for child in word.dependents(*relations) if child not in clause]


def _complements(verb: Word) -> list[Word]:
    """The parser can take a clause with "dat" for an adverbial one, above all where it is far from its verb."""
    return [*verb.dependents("ccomp", "csubj"), *filter(opens_with_dat, verb.dependents("advcl"))]


def opens_with_dat(clause: Word) -> bool:
    return clause.forms("mark") == {"dat"}


def sense(word: Word, sentence: Sentence) -> Sense:
    if word.dependents("cop") and word.tag != "PARTICIPLE":
        return Sense.STATE
    if not is_verb(word) or word.form == "verluidt" or _is_toll(word):
        return Sense.NONE
    if _addresses_reader(word, sentence):
        return Sense.WISH
    if helped_verb(word):
        return Sense.HELPER
    if _reports(word, sentence):
        return Sense.SPEECH
    if in_class(word, "wish") or _is_wished(word):
        return Sense.WISH
    if word.tag == "PARTICIPLE" and _is_adjectival(word):
        return Sense.STATE if word.dependents("aux", "aux:pass", "cop") else Sense.NONE
    return Sense.STATE if _is_state(word) else Sense.ACTION


def _is_toll(word: Word) -> bool:
    """The headline "Honderden doden door aardbeving" has no verb."""
    return word.form == "doden" and word.tag == "FINITE" and not word.dependents("obj")


def _addresses_reader(verb: Word, sentence: Sentence) -> bool:
    """Advice, as in "Bel de politie" and "U kunt online stemmen", tells of nothing that happens."""
    subjects = verb.forms(*SUBJECTS)
    opens = verb.index == 0 or sentence.words[verb.index - 1].form == ":"
    return bool(subjects & _READER) or (opens and verb.tag == "FINITE" and not subjects)


def _is_wished(verb: Word) -> bool:
    is_planned = any(each.form in _WISHED for part in verb.dependents("compound:prt") for each in part.subtree())
    is_preferred = bool(verb.forms("aux") & {"zou", "zouden"} and verb.forms("advmod") & {"graag", "liever", "liefst"})
    return is_planned or is_preferred or any(each.lemma == "willen" for each in verb.dependents("aux"))


def _is_adjectival(participle: Word) -> bool:
    """As in "is bezorgd", "is diep verdeeld" and "werd uitgebrand gevonden"."""
    helpers = participle.forms("aux", "aux:pass", "cop")
    if not helpers and participle.relation in ("advcl", "advmod", "xcomp"):
        return not participle.dependents("obl", "obl:arg", "obl:agent", *SUBJECTS)
    if not helpers <= TO_BE or participle.dependents("obl:agent"):
        return False
    lasts = bool(helpers and (_DEGREES & participle.forms("advmod") or "sinds" in _prepositions(participle)))
    return lasts or participle.form in sections("verbs")["adjectival"]


def _is_state(verb: Word) -> bool:
    lemma = verb_lemma(verb)
    if _completions(verb):
        return False
    if _STATES_WITH.get(lemma) in _prepositions(verb) | verb.forms("obj", "xcomp") and not verb.dependents("aux:pass"):
        return True
    if _shows(verb) or _is_to_be_done(verb):
        return True
    if lemma in _ACTIONS_WITH_OBJECT and (verb.tag == "PARTICIPLE" or verb.dependents("obj")):
        return bool(verb.dependents("xcomp", "ccomp")) or (lemma, verb.tag) == ("vormen", "FINITE")
    return in_class(verb, "state") or (_base(verb) in _POSTURES and lemma not in _SET_IN_MOTION)


def _shows(verb: Word) -> bool:
    """As in "De peiling laat zien dat"."""
    words = {word.lemma for word in clause_of(verb)} | verb.forms("compound:prt")
    return words == {"laten", "zien"} and bool(clause_dependents(verb, "ccomp", "csubj"))


def _is_to_be_done(verb: Word) -> bool:
    """As in "Op de beelden is te zien dat" and "De schade is niet te herstellen"."""
    return verb.tag == "INFINITIVE" and "te" in verb.forms("mark") and bool(verb.forms("cop", "aux") & TO_BE)


def _reports(verb: Word, sentence: Sentence) -> bool:
    if _tags_quotation(verb, sentence):
        return True
    lets_know = verb.lemma == "laten" and "weten" in verb.forms("xcomp", "compound:prt")
    points_back = bool(_POINTERS & verb.forms("obj", "advmod", *SUBJECTS)) or verb.relation == "parataxis"
    told = _complements(verb) + verb.dependents("xcomp", *(() if verb.dependents("obj") else ("parataxis",)))
    if verb.lemma in _SOUNDING and verb.relation == "parataxis":
        return "het" in verb.forms("expl", "obj", *SUBJECTS)
    if _base(verb) == "wijzen" and verb.forms("obl", "obl:arg", "advmod", "compound:prt") & {"erop", "op"}:
        return any(map(opens_with_dat, _complements(verb)))
    if verb.lemma == "krijgen":
        return any(each.form == "horen" and _complements(each) + _complements(verb) for each in verb.children)
    if verb_lemma(verb) in _ASKING:
        return bool(verb.dependents("ccomp")) or any("of" in child.forms("mark") for child in verb.children)
    if verb.lemma == "voegen" and verb.forms("obl", "obl:arg", "advmod", "compound:prt") & _TO_WHAT_WAS_SAID:
        return not verb.dependents("obj") and not verb.dependents("aux:pass")
    if in_class(verb, "speech"):
        if verb.lemma == "melden" and "zich" in verb.forms("expl:pv", "obj"):
            return False
        return verb_lemma(verb) not in _SPEECH_ONLY_WITH_A_CLAUSE or points_back or bool(told)
    if lets_know or in_class(verb, "announcement"):
        # At the top of an article the telling can be the news (example 20).
        return points_back or (bool(lets_know or told) and not sentence.opens_article)
    is_labelling = verb.lemma == "noemen" or (verb.lemma == "spreken" and "van" in _prepositions(verb))
    is_labelling |= verb.lemma in _LABELLING and any("als" in child.forms("mark", "case") for child in verb.children)
    return is_labelling and not verb.dependents("compound:prt")


def _prepositions(verb: Word) -> set[str]:
    return {form for child in verb.dependents("obl", "obl:arg") for form in child.forms("case")}


def _tags_quotation(verb: Word, sentence: Sentence) -> bool:
    """As in: "Het is mooi geweest", lacht de bakker. Any verb can, before the quotation as well as after."""
    if verb.quoted:
        return False
    before = sentence.words[max(verb.index - 2, 0) : verb.index]
    follows_speech = any(word.quoted or word.form in _CLOSING_MARKS for word in before)
    if verb.tag == "FINITE" and follows_speech and all(word.tag == "PUNCT" for word in before):
        return any(child.index > verb.index for child in verb.dependents(*SUBJECTS))
    opening = next((word.index for word in sentence.words[verb.index :] if word.quoted), 0)
    above = clause_of(verb)[-1].head
    introduces = opening > 0 and sentence.words[opening - 1].form == ":" and (above is None or above.quoted)
    return introduces or any(child.quoted for child in verb.dependents("ccomp"))


def _completions(verb: Word) -> list[Word]:
    completing = _LIGHT_VERBS.get(verb.lemma, frozenset())
    return [child for child in verb.children if child.form in completing and child.relation not in SUBJECTS]


def action_words(anchor: Word) -> list[Word]:
    """The anchor with its particles, or with the rest of its name."""
    if not is_verb(anchor):
        return [anchor, *anchor.dependents("flat", "fixed", "compound:prt")]
    parts = _particles(anchor) + _completions(anchor) or _stray_particles(anchor)
    return [anchor, *(word for part in parts for word in (part, *part.dependents("fixed", "case", "det")))]


def _stray_particles(verb: Word) -> list[Word]:
    """The treebanks take the "stil" of "legde stil" now for a particle, now for a predicate."""
    loose = (child for child in verb.dependents("xcomp", "advmod") if not child.children and child.index > verb.index)
    return [word for word in loose if word.form in _LOOSE_PARTICLES]
