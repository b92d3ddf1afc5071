"""The `samenloop` command."""

import ast
from importlib import import_module
from importlib.resources import files
from typing import Any

import click

from corpus.errors import UserError

# Each module is imported only when its command runs: torch alone takes seconds, and most commands need none of it.
# A module has a `command`; those marked True need Django and an up-to-date database.
_COMMANDS: dict[str, tuple[str, bool]] = {
    "up": ("up", True),
    "user": ("user", True),
    "token": ("token", True),
    "import": ("import_files", True),
    "export": ("export", True),
    "release": ("release", True),
    "agreement": ("agreement", True),
    "check": ("check", False),
    "cluster": ("cluster", True),
    "preannotate": ("preannotate", True),
    "worker": ("worker", True),
    "migrate": ("migrate", True),
    "backup": ("backup", True),
    "restore": ("restore", True),
    "doctor": ("doctor", True),
    "predict": ("predict", False),
    "train": ("train", False),
    "score": ("score", False),
    "simulate": ("simulate", True),
    "paper": ("paper", False),
    "starter": ("starter", False),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, needs_django = _COMMANDS[cmd_name]
        if needs_django:
            import_module("annotation_server.startup").set_up_django()
        command: click.Command = import_module(f"annotation_server.commands.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(module)) for name, (module, _) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except UnicodeEncodeError as error:
            # Python lets such bytes in as stand-ins, which nothing can store.
            raise click.ClickException(
                f"a name or an argument is not valid {error.encoding}: {error.object[:200]!r}"
            ) from None
        except Exception as error:
            # By name, because the file-to-file commands do not load Django.
            if type(error).__name__ in ("OperationalError", "DatabaseError"):
                raise click.ClickException(f"the database failed: {error}") from None
            raise


def _summary(module: str) -> str:
    """The first sentence of its help, read from its source: importing all the commands would take a second."""
    source = files("annotation_server.commands").joinpath(f"{module}.py").read_bytes()
    (command,) = (node for node in ast.parse(source).body if getattr(node, "name", None) == "command")
    assert isinstance(command, ast.FunctionDef)
    return click.Command(module, help=ast.get_docstring(command)).get_short_help_str(limit=200)


@click.group(cls=_Commands)
@click.version_option(package_name="samenloop")
def main() -> None:
    """Annotate events and coreference in Dutch news. All state lives in SAMENLOOP_HOME."""
