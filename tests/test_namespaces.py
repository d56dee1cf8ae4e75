"""The packages whose public names load on first use."""

import pkgutil
import subprocess
import sys
from importlib import import_module
from types import ModuleType

import pytest

import modernart_widget as ma

PACKAGES = pytest.mark.parametrize("package", [ma, ma.arena, ma.bots, ma.lab], ids=lambda m: m.__name__)


@PACKAGES
def test_importing_a_submodule_hides_no_public_function(package):
    # Python sets each submodule on its package, so arena/tournament/ would replace arena.tournament().
    for module in pkgutil.iter_modules(package.__path__):
        if module.name in package.__all__:
            assert module.name in ("arena", "bots", "lab")
            assert import_module(f"{package.__name__}.{module.name}") is getattr(package, module.name)


def test_the_arenas_functions_stay_functions_when_its_modules_are_imported_first():
    code = (
        "import modernart_widget.arena.tournaments.results, modernart_widget.arena.rl.environment\n"
        "import modernart_widget as ma\n"
        "assert ma.tournament is ma.arena.tournament and callable(ma.tournament) and callable(ma.arena.env)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@PACKAGES
def test_dir_lists_the_public_names_and_no_others(package):
    assert dir(package) == sorted(package.__all__) != []
    modules = {name for name in dir(package) if isinstance(getattr(package, name), ModuleType)}
    assert modules <= {"arena", "bots", "events", "lab"}


@pytest.mark.parametrize(
    ("package", "slip", "meant"),
    [
        (ma, "modernart", "ModernArt"),
        (ma.arena, "tornament", "tournament"),
        (ma.bots, "Expret", "Expert"),
        (ma.lab, "pol", "pool"),
    ],
)
def test_a_misspelt_name_gets_a_suggestion(package, slip, meant):
    with pytest.raises(AttributeError, match=f"has no attribute '{slip}'. Did you mean '{meant}'"):
        getattr(package, slip)
