"""Starting a training once enough documents have been finished."""

from corpus.job_running import Run
from ml.learning.material import finished_counts, split_clusters_with_work
from ml.learning.versions import choice_of, request_training


def consider_training(run: Run) -> None:
    project = run.job.project
    assert project is not None
    choice = choice_of(project)
    if not choice.train_after:
        return
    split_clusters_with_work(project)
    counts = finished_counts(project, "train")
    newly = max((count - choice.finished_when_trained.get(layer, 0) for layer, count in counts.items()), default=0)
    if newly >= choice.train_after and finished_counts(project, "dev"):
        request_training(project=project, by=None)
