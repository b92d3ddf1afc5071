"""What the builder can be asked, and why it leaves an article out. The web process needs these, and no numpy."""

from dataclasses import dataclass
from typing import Literal

from corpus.errors import UserError
from corpus.limits import MAX_CLUSTER_DOCUMENTS

Method = Literal["weighted", "count"]
Reason = Literal["copy", "no_names", "no_match", "too_small", "too_few_sources", "not_drawn"]

_USUAL_OVERLAP: dict[Method, int] = {"weighted": 1, "count": 2}


@dataclass(frozen=True)
class Settings:
    """`centre` is a document's id. It gives one cluster, unless `count` asks for more."""

    method: Method = "weighted"
    size: int = 10
    least_size: int = 2
    count: int | None = None
    least_overlap: int | None = None
    window_days: int | None = None
    least_sources: int = 1
    centre: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not 2 <= self.size <= MAX_CLUSTER_DOCUMENTS:
            raise UserError(f"A cluster's size must be between 2 and {MAX_CLUSTER_DOCUMENTS}.")
        if not 2 <= self.least_size <= self.size:
            raise UserError(f"The least size must be between 2 and the size, {self.size}.")
        if not 1 <= self.least_sources <= self.size:
            raise UserError(f"The least number of sources must be between 1 and the size, {self.size}.")
        for name, least in (("count", 1), ("least_overlap", 1), ("window_days", 0), ("seed", 0)):
            if (value := getattr(self, name)) is not None and not least <= value < 2**31:
                raise UserError(f"The setting {name} must be between {least} and {2**31 - 1}.")

    @property
    def overlap(self) -> int:
        return self.least_overlap or _USUAL_OVERLAP[self.method]
