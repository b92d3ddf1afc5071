"""The options that list layers."""

from typing import Any

import click

from corpus.record import LAYERS, Layer


class Layers(click.ParamType):
    name = "L[,L...]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[Layer, ...]:
        names = [name.strip() for name in value.split(",")] if isinstance(value, str) else value
        if unknown := [name for name in names if name not in (*LAYERS, "all")]:
            self.fail(f"there is no layer {unknown[0]!r}; the layers are {', '.join(LAYERS)}, or all", param, ctx)
        return tuple(layer for layer in LAYERS if layer in names or "all" in names)


layers_option = click.option("--layers", required=True, type=Layers(), help="Layers, separated by commas, or `all`.")
