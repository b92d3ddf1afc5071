"""Django's sessions in the database, read with a prepared query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from corpus.prepared import prepared


# Django signs sessions with this class's name.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _session(key=self.session_key):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


@prepared
def _session(*, key: str | None) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
