"""The `samenloop` command in this process: on the test's database, and with torch imported only once."""

from click.testing import CliRunner

from annotation_server.cli import main


def run_command(*arguments, status=0, **environment):
    # A command sets this variable, and the runner puts back those that it was given.
    runner = CliRunner(env={"DJANGO_SETTINGS_MODULE": None} | environment, catch_exceptions=False)
    result = runner.invoke(main, list(map(str, arguments)))
    assert result.exit_code == status, result.output
    return result
