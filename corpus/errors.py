"""Refusals whose message is meant for the person who caused them."""


class UserError(Exception):
    """Bad input. Commands print the message, the API answers 400 with it, and a job fails with it."""


class Conflict(UserError):
    """The input was made for an older state of things. The API answers 409."""
