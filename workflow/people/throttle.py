"""Slowing down the guessing of passwords, for every way of signing in.

Failures count for a quarter of an hour. A browser in which someone has signed in before has a count of its own for
that name, so that strangers cannot keep its owner out.
"""

import math
import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.throttling import BaseThrottle

from corpus.models import User
from corpus.prepared import prepared
from workflow.models import FailedSignIn

WINDOW = timedelta(minutes=15)
PER_NAME_AND_ORIGIN = 5
PER_NAME = 30
PER_ADDRESS = 100

_COOKIE = "samenloop_browser"
_KNOWN_FOR = timedelta(days=365)


class TooManyAttempts(ValidationError):
    """A ValidationError, which the sign-in form of Django's admin shows."""

    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        super().__init__(f"Too many wrong passwords. Try again in {math.ceil(self.seconds / 60)} min.")


class ThrottledBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        assert request is not None
        attempt = _count_attempt(request, username or "")
        user = super().authenticate(request, username, password, **kwargs)
        if user:
            FailedSignIn.objects.filter(name=attempt.name, origin=attempt.origin).delete()
        return user

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_user(pk=user_id)), None)


@prepared
def _active_user(*, pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


def remember_browser(response: HttpResponseBase, user: User) -> None:
    response.set_signed_cookie(
        _COOKIE,
        secrets.token_urlsafe(16),
        salt=user.username,
        max_age=_KNOWN_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def forget_failures(user: User) -> None:
    FailedSignIn.objects.filter(name=_hashed(user.username)).delete()


def _count_attempt(request: HttpRequest, username: str) -> FailedSignIn:
    """Counts as a failure before the password is looked at, so that attempts at the same moment see each other."""
    browser = request.get_signed_cookie(_COOKIE, None, salt=username, max_age=_KNOWN_FOR)
    origin = _hashed(browser or str(BaseThrottle().get_ident(request)))  # type: ignore[arg-type]
    now = timezone.now()
    FailedSignIn.objects.filter(at__lte=now - WINDOW).delete()
    attempt = FailedSignIn.objects.create(name=_hashed(username), origin=origin, known_browser=bool(browser))
    others = FailedSignIn.objects.exclude(pk=attempt.pk).order_by("-at")
    limits = [(others.filter(name=attempt.name, origin=origin), PER_NAME_AND_ORIGIN)]
    if not browser:
        limits += [
            (others.filter(name=attempt.name, known_browser=False), PER_NAME),
            (others.filter(origin=origin), PER_ADDRESS),
        ]
    if reached := [failure.at for failures, limit in limits for failure in failures[limit - 1 : limit]]:
        # A refused attempt does not count, or knocking would keep the door shut.
        attempt.delete()
        raise TooManyAttempts(max(reached) + WINDOW - now)
    return attempt


def _hashed(value: str) -> str:
    return salted_hmac("sign-in", value, algorithm="sha256").hexdigest()
