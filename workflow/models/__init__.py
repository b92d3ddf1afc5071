from workflow.models.editing import Change, ChangeKind, Decision, Suggestion, SuggestionState

__all__ = ["Change", "ChangeKind", "Decision", "Suggestion", "SuggestionState"]
