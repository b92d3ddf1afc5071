"""Refusals whose message is meant for the person who caused them."""


class UserError(Exception):
    """Bad input. Commands print the message, the API answers 400 with it, and a job fails with it."""

    def __str__(self) -> str:
        # A message may quote a NUL or half a surrogate pair from the input, and neither can be stored.
        return super().__str__().encode(errors="backslashreplace").decode().replace("\0", "\\0")


class Conflict(UserError):
    """The input was made for an older state of things. The API answers 409."""


class Forbidden(UserError):
    """The person's role does not allow it. The API answers 403."""


class NotFound(UserError):
    """There is no such thing, or the person may not know of it. The API answers 404."""


class TooLarge(UserError):
    """Past a limit, which the message names. The API answers 413."""
