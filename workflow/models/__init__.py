from workflow.models.dashboard import DashboardSnapshot, Tally
from workflow.models.deletions import Deletion
from workflow.models.editing import Change, ChangeKind, Decision, Suggestion, SuggestionState
from workflow.models.people import FailedSignIn, Invitation
from workflow.models.search import EventTerm, WordShard
from workflow.models.team import Answer, Assignment

__all__ = [
    "Answer",
    "Assignment",
    "Change",
    "ChangeKind",
    "DashboardSnapshot",
    "Decision",
    "Deletion",
    "EventTerm",
    "FailedSignIn",
    "Invitation",
    "Suggestion",
    "SuggestionState",
    "Tally",
    "WordShard",
]
