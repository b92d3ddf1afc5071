"""A sentence's words with their dependency tree, in the scheme of Universal Dependencies."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from corpus.record import Span

# Verbs are told apart by form and by use, and pronouns by type: the guidelines' rules turn on both.
TAGS = (
    *("X", "NOUN", "PROPN", "ADJ", "ADV", "NUM", "DET", "ADP", "CCONJ", "SCONJ", "PUNCT", "SYM", "AUX"),
    *("FINITE", "PARTICIPLE", "INFINITIVE", "VERB_AS_NOUN", "VERB_AS_ADJ"),
    *("PRON", "PERSONAL", "POSSESSIVE", "RELATIVE", "REFLEXIVE"),
)
VERBS = frozenset(("FINITE", "PARTICIPLE", "INFINITIVE"))
RELATIONS = (
    *("dep", "root", "punct", "det", "case", "mark", "cc", "conj", "flat", "fixed", "appos", "parataxis", "orphan"),
    *("nsubj", "nsubj:pass", "csubj", "obj", "iobj", "obl", "obl:arg", "obl:agent", "ccomp", "xcomp", "advcl"),
    *("advmod", "amod", "nmod", "nmod:poss", "nummod", "acl", "acl:relcl"),
    *("aux", "aux:pass", "cop", "compound:prt", "expl", "expl:pv"),
)
NounKind = Literal["thing", "human", "place", "time", "event"]
NameKind = Literal["other_name", "person_name", "organisation_name", "place_name"]
Kind = NounKind | NameKind
NOUN_KINDS: tuple[NounKind, ...] = get_args(NounKind)
NAME_KINDS: tuple[NameKind, ...] = get_args(NameKind)
KINDS: tuple[Kind, ...] = (*NOUN_KINDS, *NAME_KINDS)
ROOT = -1


@dataclass(eq=False, slots=True)
class Word:
    """`form` is in lower case. `kind` is what the word would name if it were a noun."""

    index: int
    span: Span
    form: str
    lemma: str
    tag: str = "X"
    relation: str = "dep"
    kind: Kind = "thing"
    eventness: float = 0
    quoted: bool = False
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def is_noun(self) -> bool:
        return self.tag in ("NOUN", "PROPN")

    def attach_to(self, head: "Word") -> None:
        self.head = head
        head.children.append(self)

    def dependents(self, *relations: str) -> list["Word"]:
        return [child for child in self.children if child.relation in relations] if self.children else []

    def forms(self, *relations: str) -> set[str]:
        return {child.form for child in self.children if child.relation in relations}

    def subtree(self) -> list["Word"]:
        """The word and all that hangs from it, in no set order."""
        words = [self]
        for word in words:
            words += word.children
        return words

    def ancestors(self) -> list["Word"]:
        return [self.head, *self.head.ancestors()] if self.head else []
