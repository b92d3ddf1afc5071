"""What an import did, and what it left alone."""

from dataclasses import dataclass, field

from corpus.wording import counted

_EXAMPLES = 5


@dataclass
class LeftAlone:
    reason: str
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def line(self) -> str:
        return f"Left alone, {self.reason}: {self.count} ({', '.join(self.examples)})"


@dataclass
class Report:
    documents: int = 0
    annotations: int = 0
    suggestions: int = 0
    left_alone: list[LeftAlone] = field(default_factory=list)

    def leave(self, reason: str, example: str, count: int = 1) -> None:
        entry = next((entry for entry in self.left_alone if entry.reason == reason), None)
        if entry is None:
            self.left_alone.append(entry := LeftAlone(reason))
        entry.count += count
        if len(entry.examples) < _EXAMPLES and example not in entry.examples:
            entry.examples.append(example)

    def lines(self) -> list[str]:
        added = (
            f"Added {counted(self.documents, 'document')}, {counted(self.annotations, 'annotation')} "
            f"and {counted(self.suggestions, 'suggestion')}."
        )
        return [added, *(entry.line() for entry in self.left_alone)]
