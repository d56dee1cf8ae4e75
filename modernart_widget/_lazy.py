"""Public names that load on first use."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module

from modernart_widget._spelling import nearest


def late_names(
    package: str, homes: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`. `homes` gives each name's module; a module is its own home."""
    module = sys.modules[package]

    def load(name: str) -> object:
        if name in homes:
            home = import_module(homes[name] if homes[name][0] == "." else f".{homes[name]}", package)
            setattr(module, name, home if homes[name] == name else getattr(home, name))
            return getattr(module, name)
        by_lower_case = {known.lower(): known for known in module.__all__}
        guess = nearest(name, by_lower_case)
        hint = f". Did you mean {by_lower_case[guess]!r}?" if guess else ""
        raise AttributeError(f"module {package!r} has no attribute {name!r}{hint}")

    return load, lambda: list(module.__all__)
