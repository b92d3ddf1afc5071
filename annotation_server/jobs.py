"""The kinds of job: who handles each, and on which queue."""

from dataclasses import dataclass
from typing import Literal

Queue = Literal["suggest", "bulk", "models"]


@dataclass(frozen=True)
class JobKind:
    """`handler(run, **arguments)` is named, not imported, so that the web process never loads torch.

    `suggest` is for what an annotator waits for, so nothing long may go there. `models` is for long runs of the
    encoder, which a GPU speeds up. Routine jobs are forgotten in a day.
    """

    handler: str
    queue: Queue
    routine: bool = False
    repeatable: bool = True


JOB_KINDS = {
    "import": JobKind("exchange.importing.uploads.import_upload", "bulk", repeatable=False),
    "import_preview": JobKind("exchange.importing.uploads.preview_upload", "bulk", routine=True, repeatable=False),
    "release": JobKind("annotation_server.release_job.release", "bulk"),
    "export": JobKind("exchange.selection.run_export", "bulk", routine=True),
    "cluster": JobKind("ml.cluster_jobs.build", "bulk"),
    "cluster_trial": JobKind("ml.cluster_jobs.build", "bulk", routine=True),
    "cluster_offers": JobKind("ml.cluster_jobs.offer", "bulk"),
    "dashboard": JobKind("workflow.dashboard.service.count_project", "bulk", routine=True),
    "agreement": JobKind("workflow.agreement.service.measure", "bulk", routine=True),
    "adjudicate": JobKind("workflow.adjudication.service.adjudicate", "bulk", routine=True),
    "purge": JobKind("workflow.deleting.purge", "bulk", routine=True),
    "load_encoder": JobKind("ml.warming.load_encoder", "suggest"),
    "suggest": JobKind("ml.jobs.suggest", "suggest", routine=True),
    "suggest_concepts": JobKind("ml.jobs.suggest_concepts", "suggest", routine=True),
    "suggest_long": JobKind("ml.jobs.suggest", "models", routine=True),
    "suggest_many_concepts": JobKind("ml.jobs.suggest_concepts", "models", routine=True),
    "preannotate": JobKind("ml.jobs.preannotate", "models"),
    "consider_training": JobKind("ml.learning.schedule.consider_training", "bulk", routine=True),
    "train": JobKind("ml.learning.retraining.retrain", "models"),
}
