"""API tokens, which last until they are revoked."""

from django.db.models import QuerySet
from knox import auth
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from corpus.models import User
from corpus.prepared import prepared


class TokenAuthentication(auth.TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        # knox would read all the user's tokens on every request, to look for expired ones.
        for found in _token(digest=hash_token(token.decode(errors="replace"))):
            self.validate_user(found)
            return found.user, found
        raise AuthenticationFailed("Invalid token.")


@prepared
def _token(*, digest: str) -> QuerySet[AuthToken]:
    return AuthToken.objects.filter(digest=digest).select_related("user")
