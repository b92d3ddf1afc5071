"""One's own password and API tokens."""

from datetime import datetime

from django.contrib.auth import update_session_auth_hash
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import SignedInView
from annotation_server.api.schema import documented
from annotation_server.api.session import check_credentials
from corpus.errors import NotFound, UserError
from corpus.people import create_token, set_password, tokens_of

_SHOWN_CHARACTERS = 8


class PasswordChange(Struct):
    old: str
    new: str


class ApiToken(Struct):
    """`start` is how the token begins. Only its hash is stored."""

    id: str
    start: str
    created: datetime


class ApiTokenList(Struct):
    results: list[ApiToken]


class NewApiToken(Struct):
    token: str


class PasswordView(SignedInView):
    @documented(body=PasswordChange, status=204)
    def post(self, request: Request) -> Response:
        """Change your password. Your other browsers are signed out; your tokens go on working."""
        change = self.body(PasswordChange)
        if check_credentials(request, self.user.username, change.old) is None:
            raise UserError("The current password is wrong.")
        set_password(user=self.user, password=change.new)
        update_session_auth_hash(request._request, self.user)
        return Response(status=204)


class TokensView(SignedInView):
    @documented(answer=ApiTokenList, name="tokens_list")
    def get(self, request: Request) -> Response:
        rows = tokens_of(self.user)
        return Response(ApiTokenList([ApiToken(r.digest, r.token_key[:_SHOWN_CHARACTERS], r.created) for r in rows]))

    @documented(answer=NewApiToken, status=201)
    def post(self, request: Request) -> Response:
        """A token that can do all that you can, until you revoke it. It is shown only now."""
        return Response(NewApiToken(create_token(self.user)), status=201)


class TokenView(SignedInView):
    @documented(status=204)
    def delete(self, request: Request, token: str) -> Response:
        """Revoke the token with this `id`."""
        if not tokens_of(self.user).filter(digest=token).delete()[0]:
            raise NotFound("You have no such token.")
        return Response(status=204)
