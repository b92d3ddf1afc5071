"""API tokens, which last until they are revoked."""

from typing import Any

from knox import auth


class TokenAuthentication(auth.TokenAuthentication):
    def _cleanup_token(self, auth_token: Any) -> bool:
        # knox would read all the user's tokens on every request, to look for expired ones.
        return False
