"""Training a project's next model version, which goes live only where it beats the current one."""

import shutil
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from django.core.files import File
from django.db import transaction
from django.db.models import Max

from corpus.errors import UserError
from corpus.job_running import Run
from corpus.models import Project
from corpus.progress import part_of
from corpus.record import Layer
from ml.core.model import Model
from ml.core.training import Training, evaluate, improves_on, train
from ml.learning.material import finished_counts, records_to_learn_from, split_clusters_with_work
from ml.learning.versions import LayerResult, change_choice, choice_of
from ml.live import folder_of, live_model, model_of, ready_reader
from ml.models import ModelVersion


def retrain(run: Run) -> dict[str, object]:
    project = run.job.project
    assert project is not None
    split_clusters_with_work(project)
    choice, counts = choice_of(project), finished_counts(project, "train")
    # Also if this training fails: else every finished layer would start another one that fails.
    change_choice(project, finished_when_trained=counts)
    learn, check = (list(records_to_learn_from(project, split)) for split in ("train", "dev"))
    _check_there_is_material(len(learn), len(check))
    reader = ready_reader()
    layers = [layer for layer in counts if layer != "complex_events" or project.complex_events]
    with TemporaryDirectory() as scratch:
        new = Path(scratch, "new")
        training = train(reader, layers, learn, check, new, start=model_of(None), progress=part_of(run.report, 0, 0.9))
        results = _compare(training, _scores(live_model(choice), check, training, run))
        archive = _assemble(results, new=new, old=folder_of(choice.live), scratch=Path(scratch))
        version = ModelVersion(
            project=project,
            encoder=reader.encoder.name,
            scores={layer: asdict(result) for layer, result in results.items()},
            skipped=training.skipped,
        )
        _publish(version, archive, project, run)
    return {"version": version.number, "live": bool(archive)}


def _check_there_is_material(train_documents: int, dev_documents: int) -> None:
    if not (train_documents and dev_documents):
        raise UserError(
            f"Training needs at least 1 document with a finished layer in a train cluster and 1 in a dev cluster. "
            f"There are {train_documents} and {dev_documents}. Documents outside a cluster, and test clusters, "
            "do not count; about one cluster in seven is a dev cluster."
        )


def _scores(live: Model, dev: list, training: Training, run: Run) -> dict[Layer, float | None]:
    """A head for another encoder has none, so anything beats it."""
    figures = evaluate(live, dev, training.cards, progress=part_of(run.report, 0.9, 0.1))
    return {layer: figures[layer]["score"] for layer in figures}


def _compare(training: Training, previous: dict[Layer, float | None]) -> dict[Layer, LayerResult]:
    return {
        layer: LayerResult(
            documents=card.documents,
            score=card.score,
            previous=previous.get(layer),
            baseline=card.baseline,
            adopted=improves_on(card, previous.get(layer)),
        )
        for layer, card in training.cards.items()
    }


def _assemble(results: dict[Layer, LayerResult], *, new: Path, old: Path | None, scratch: Path) -> Path | None:
    if not (adopted := [layer for layer, result in results.items() if result.adopted]):
        return None
    folder = scratch / "version"
    folder.mkdir()
    for file in [*(old.iterdir() if old else ()), *(file for file in new.iterdir() if file.stem in adopted)]:
        shutil.copy(file, folder)
    return Path(shutil.make_archive(str(folder), "zip", folder))


def _publish(version: ModelVersion, archive: Path | None, project: Project, run: Run) -> None:
    if archive:
        with archive.open("rb") as file:
            version.archive.save(f"{uuid4().hex}.zip", File(file), save=False)
    try:
        with transaction.atomic():
            run.confirm()
            version.number = (project.model_versions.aggregate(last=Max("number"))["last"] or 0) + 1
            version.save()
            if archive:
                change_choice(project, live=version)
    except BaseException:
        version.archive.delete(save=False)
        raise
