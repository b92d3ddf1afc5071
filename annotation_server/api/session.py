"""Signing in and out in a browser."""

from django.contrib.auth import authenticate, login, logout
from django.middleware.csrf import get_token
from msgspec import Struct
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import SignedInView
from annotation_server.api.schema import documented
from corpus.errors import UserError
from corpus.projects import may_create_projects


class Credentials(Struct):
    username: str
    password: str


class Session(Struct):
    """`user` is null when nobody is signed in."""

    user: str | None
    may_create_projects: bool


class SessionView(SignedInView):
    permission_classes = [AllowAny]

    @documented(answer=Session)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the cookie `samenloop_csrf`, which a browser sends back as `X-CSRFToken`."""
        get_token(request._request)
        return self._session()

    @documented(body=Credentials, answer=Session)
    def post(self, request: Request) -> Response:
        """Sign in."""
        credentials = self.body(Credentials)
        # DRF checks this only for those who are already signed in.
        SessionAuthentication().enforce_csrf(request)
        user = authenticate(request._request, username=credentials.username.strip(), password=credentials.password)
        if user is None:
            raise UserError("The name or the password is wrong.")
        login(request._request, user)
        request.user = user
        return self._session()

    @documented(status=204)
    def delete(self, request: Request) -> Response:
        """Sign out."""
        logout(request._request)
        return Response(status=204)

    def _session(self) -> Response:
        if not self.request.user.is_authenticated:
            return Response(Session(user=None, may_create_projects=False))
        return Response(Session(user=self.user.username, may_create_projects=may_create_projects(self.user)))
