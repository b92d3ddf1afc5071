"""Signing in and out in a browser."""

from django.contrib.auth import authenticate, login, logout
from django.middleware.csrf import get_token
from msgspec import Struct
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import SignedInView
from annotation_server.api.schema import documented
from annotation_server.translation import translated
from corpus.errors import UserError
from corpus.models import User
from corpus.projects import may_create_projects
from workflow.people.throttle import TooManyAttempts, remember_browser


class Credentials(Struct):
    username: str
    password: str


class Session(Struct):
    """`user` is null when nobody is signed in."""

    user: str | None
    may_create_projects: bool

    @classmethod
    def of(cls, user: User) -> "Session":
        return cls(user.username, may_create_projects(user))


def check_credentials(request: Request, name: str, password: str) -> User | None:
    try:
        return authenticate(request._request, username=name, password=password)
    except TooManyAttempts as error:
        refusal = Throttled(detail=translated(str(error.message)))
        refusal.wait = error.seconds  # type: ignore[attr-defined]
        raise refusal from None


def sign_in(request: Request, user: User, response: Response) -> Response:
    login(request._request, user)
    remember_browser(response, user)
    return response


class SessionView(SignedInView):
    permission_classes = [AllowAny]

    @documented(answer=Session)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the cookie `samenloop_csrf`, which a browser sends back as `X-CSRFToken`."""
        get_token(request._request)
        return Response(Session.of(self.user) if request.user.is_authenticated else Session(None, False))

    @documented(body=Credentials, answer=Session)
    def post(self, request: Request) -> Response:
        """Sign in. After too many wrong passwords: 429, with `Retry-After`."""
        credentials = self.body(Credentials)
        # DRF checks this only for those who are already signed in.
        SessionAuthentication().enforce_csrf(request)
        user = check_credentials(request, credentials.username.strip(), credentials.password)
        if user is None:
            raise UserError("The name or the password is wrong.")
        return sign_in(request, user, Response(Session.of(user)))

    @documented(status=204)
    def delete(self, request: Request) -> Response:
        """Sign out."""
        logout(request._request)
        return Response(status=204)
