"""Word lists. They are Dutch, with the commonest English words beside them."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
