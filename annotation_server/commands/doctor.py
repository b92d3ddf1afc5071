import click

from annotation_server.operations.doctor import CHECKS


@click.command("doctor")
@click.argument("only", nargs=-1, type=click.Choice(list(CHECKS)))
def command(only: tuple[str, ...]) -> None:
    """Check the database, the broker, the workers, the encoder and the device, or only those named."""
    failures = 0
    for name in only or CHECKS:
        try:
            verdict, finding = "ok", CHECKS[name]()
        except Exception as error:  # Whatever is wrong, the other checks should still run.
            verdict, finding = "FAILED", " ".join(str(error).split())
            failures += 1
        click.echo(f"{name:<9}{verdict:<7}{finding}")
    if failures:
        raise SystemExit(1)
