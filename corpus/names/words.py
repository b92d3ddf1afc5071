"""The word lists that the name finder leans on, all in lower case."""

from importlib.resources import files


def _listed(name: str) -> frozenset[str]:
    return frozenset(files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8").split())


# Never part of a name when they open a sentence.
FUNCTION_WORDS = _listed("function_words")
# Titles, and nouns that headlines put before a name: "Premier Michel", "Brand Moerdijk geblust".
COMMON_WORDS = _listed("common_words")
# Places and organisations of one word, which are names even where every word has a capital.
KNOWN_NAMES = _listed("known_names")
FIRST_NAMES = _listed("first_names")
# Adjectives of origin, which stand apart from the name that follows: "het Duitse Lufthansa".
ORIGINS = _listed("origins")
# Written with a capital by some outlets, and still no name.
NOT_NAMES = _listed("not_names")
# They take "van" or "voor" into their name: "Raad van State", "Partij voor de Dieren".
INSTITUTIONS = _listed("institutions")
SURNAMES_WITH_DE = _listed("surnames_with_de")
