"""A project's members, and the links that let people in."""

from datetime import datetime
from typing import cast

from msgspec import Struct
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, ProjectView, SignedInView
from annotation_server.api.projects import RoleName
from annotation_server.api.schema import documented
from annotation_server.api.session import sign_in
from corpus.errors import NotFound, UserError
from corpus.models import OVERSEERS, Membership, Role
from workflow.models import Invitation
from workflow.people import invitations
from workflow.people.members import change_role, find_member, remove_member


class Member(Struct):
    id: int
    name: str
    role: RoleName
    has_password: bool
    last_sign_in: datetime | None

    @classmethod
    def of(cls, member: Membership) -> "Member":
        user = member.user
        return cls(member.pk, user.username, cast(RoleName, member.role), user.has_usable_password(), user.last_login)


class MemberList(Struct):
    results: list[Member]


class RoleChange(Struct):
    role: RoleName


class NewInvitation(Struct):
    """With a `name`, the link works for that user name alone."""

    role: RoleName
    name: str | None = None


class OpenInvitation(Struct):
    id: int
    role: RoleName
    name: str | None
    expires: datetime


class OpenInvitationList(Struct):
    results: list[OpenInvitation]


class IssuedLink(Struct):
    """`link` is a path on this server. It works once, and is shown only now."""

    link: str
    expires: datetime

    @classmethod
    def of(cls, invitation: Invitation, secret: str) -> "IssuedLink":
        # After the #, a browser keeps the secret out of requests, and so out of logs.
        return cls(f"/join#{secret}", invitation.expires_at)


class LinkSecret(Struct):
    token: str


class LinkAcceptance(LinkSecret):
    """Without a `password`, whoever is signed in accepts."""

    username: str = ""
    password: str | None = None


class LinkPurpose(Struct):
    """Without a `role`, the link is for choosing a new password. `needs_sign_in`: the named account exists."""

    project: str
    role: RoleName | None
    name: str | None
    invited_by: str
    needs_sign_in: bool

    @classmethod
    def of(cls, link: Invitation) -> "LinkPurpose":
        role = cast(RoleName | None, link.role)
        return cls(link.project.name, role, link.name, link.created_by.username, invitations.needs_sign_in(link))


class MembersView(ProjectView):
    roles = {"get": OVERSEERS}

    @documented(answer=MemberList, name="members_list")
    def get(self, request: Request, project: str) -> Response:
        members = self.project.memberships.select_related("user").order_by("user__username")
        return Response(MemberList([Member.of(member) for member in members]))


class MemberView(ProjectView):
    roles = {"patch": ADMINS, "delete": ADMINS}

    @documented(body=RoleChange, answer=Member)
    def patch(self, request: Request, project: str, member: int) -> Response:
        change_role(member=(found := find_member(self.project, member)), role=Role(self.body(RoleChange).role))
        return Response(Member.of(found))

    @documented(status=204)
    def delete(self, request: Request, project: str, member: int) -> Response:
        """Remove someone from the project. Their work stays."""
        remove_member(find_member(self.project, member))
        return Response(status=204)


class PasswordResetView(ProjectView):
    roles = {"post": ADMINS}

    @documented(answer=IssuedLink, status=201)
    def post(self, request: Request, project: str, member: int) -> Response:
        """A link to choose a new password. Refused for an account that is also in a project that you do not run."""
        user = find_member(self.project, member).user
        return Response(IssuedLink.of(*invitations.offer_new_password(admin=self.member, user=user)), status=201)


class InvitationsView(ProjectView):
    roles = {"get": ADMINS, "post": ADMINS}

    @documented(answer=OpenInvitationList, name="invitations_list")
    def get(self, request: Request, project: str) -> Response:
        rows = invitations.open_invitations(self.project).values_list("pk", "role", "name", "expires_at")
        return Response(OpenInvitationList([OpenInvitation(*row) for row in rows]))  # type: ignore[arg-type]

    @documented(body=NewInvitation, answer=IssuedLink, status=201)
    def post(self, request: Request, project: str) -> Response:
        new = self.body(NewInvitation)
        issued = invitations.invite(admin=self.member, role=Role(new.role), name=(new.name or "").strip() or None)
        return Response(IssuedLink.of(*issued), status=201)


class InvitationView(ProjectView):
    roles = {"delete": ADMINS}

    @documented(status=204)
    def delete(self, request: Request, project: str, invitation: int) -> Response:
        """Withdraw it."""
        if not invitations.open_invitations(self.project).filter(pk=invitation).delete()[0]:
            raise NotFound("There is no such invitation.")
        return Response(status=204)


class LinkPurposeView(SignedInView):
    permission_classes = [AllowAny]

    @documented(body=LinkSecret, answer=LinkPurpose)
    def post(self, request: Request) -> Response:
        """What a link is for. `token` is what follows its #."""
        return Response(LinkPurpose.of(invitations.find_invitation(self.body(LinkSecret).token)))


class AcceptView(SignedInView):
    permission_classes = [AllowAny]

    @documented(body=LinkAcceptance, answer=LinkPurpose)
    def post(self, request: Request) -> Response:
        """Use a link. With a password this signs the browser in, so it needs the CSRF header as signing in does."""
        acceptance = self.body(LinkAcceptance)
        invitation = invitations.find_invitation(acceptance.token)
        response = Response(LinkPurpose.of(invitation))
        if acceptance.password is not None:
            SessionAuthentication().enforce_csrf(request)
            name = acceptance.username.strip()
            user = invitations.join_with_password(invitation=invitation, name=name, password=acceptance.password)
            return sign_in(request, user, response)
        if not request.user.is_authenticated:
            raise UserError("Choose a name and a password, or sign in first.")
        invitations.join(invitation=invitation, user=self.user)
        return response
