from workflow.models.adjudication import Adjudication, Basis, Ruling, StoredSummary
from workflow.models.dashboard import DashboardSnapshot, Tally
from workflow.models.deletions import Deletion
from workflow.models.editing import Change, ChangeKind, Decision, Suggestion, SuggestionState
from workflow.models.people import FailedSignIn, Invitation
from workflow.models.practice import Attempt, Exercise
from workflow.models.search import EventTerm, WordShard
from workflow.models.team import Answer, Assignment

__all__ = [
    "Adjudication",
    "Answer",
    "Assignment",
    "Attempt",
    "Basis",
    "Change",
    "ChangeKind",
    "DashboardSnapshot",
    "Decision",
    "Deletion",
    "EventTerm",
    "Exercise",
    "FailedSignIn",
    "Invitation",
    "Ruling",
    "StoredSummary",
    "Suggestion",
    "SuggestionState",
    "Tally",
    "WordShard",
]
