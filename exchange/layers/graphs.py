"""Chains and hierarchies from pairwise links."""

from collections.abc import Iterable

Pair = tuple[str, str]


def components(items: Iterable[str], pairs: Iterable[Pair]) -> list[list[str]]:
    """The groups that the pairs connect, in the order of the items. An item in no pair is a group of its own."""
    parents = {item: item for item in items}

    def root(item: str) -> str:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    for first, second in pairs:
        parents[root(first)] = root(second)
    groups: dict[str, list[str]] = {}
    for item in parents:
        groups.setdefault(root(item), []).append(item)
    return list(groups.values())


def closing_cycles(edges: Iterable[Pair]) -> set[Pair]:
    """Edges without which there is no cycle."""
    targets: dict[str, list[str]] = {}
    for source, target in edges:
        targets.setdefault(source, []).append(target)
    closing = set()
    on_path: dict[str, bool] = {}
    for start in targets:
        path = [] if start in on_path else [(start, iter(targets[start]))]
        while path:
            node, rest = path[-1]
            on_path[node] = True
            if (following := next(rest, None)) is None:
                on_path[path.pop()[0]] = False
            elif on_path.get(following):
                closing.add((node, following))
            elif following not in on_path:
                path.append((following, iter(targets.get(following, ()))))
    return closing
