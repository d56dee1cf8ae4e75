"""Keeping what one bot changes in a process from the other bots, and from the engine.

A change is taken out when the bot's call returns, and put back for its next. Looking at every setting after
every call would be slow. So games are played with only the settings that are `watched`, and all are looked at
afterwards. If another has changed, it is watched from then on, and those games must be played again.
"""

import secrets
from collections.abc import Collection
from typing import Any

from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.settings import Setting, Settings
from modernart_widget.sandbox.workspaces import Home, Workspace, switch

_WORKSPACE = "workspace"  # until this is watched, the bots without files share one


class Compartment:
    """One bot's own settings and workspace. Call the bot inside `with`."""

    def __init__(self, workspace: Workspace, watched: list[Setting]) -> None:
        self.workspace, self._watched = workspace, watched
        self._changes: list[tuple[Setting, Any]] = []
        self.assigned: set[str] = set()  # the names in modules that the bot has assigned to

    def __enter__(self) -> None:
        switch(self.workspace)
        for setting, change in self._changes:
            setting.put(change)

    def __exit__(self, *error: object) -> None:
        if self._watched:
            self._changes = [(setting, change) for setting in self._watched if (change := setting.take())]
            for setting, change in self._changes:
                self.assigned.update(setting.code_in(change))


def compartment_for(pickled: PickledBot) -> Compartment:
    """One that looks at every setting after each call, for a game that cannot be played again."""
    switch(None)
    seed_globals(secrets.randbits(64))  # for its hooks
    return Compartment(Workspace(pickled.home()), Settings([pickled]).all)


class Isolation:
    """The compartments for games between these bots. `watched` has the names of settings, and grows."""

    def __init__(self, pickles: Collection[PickledBot], watched: set[str]) -> None:
        self._watched = watched
        self._settings = None
        if not all(pickled.built_in for pickled in pickles):
            seed_globals(0)  # its hooks are not a bot's changes
            self._settings = Settings(pickles)
        self._each_call = self._watched_settings()
        self._workspaces: dict[Home | None, list[Workspace]] = {}
        self._in_use: dict[Workspace, bool] = {}  # and whether it is shared
        self.leaked: set[str] = set()  # what was changed but not watched

    def compartment(self, pickled: PickledBot) -> Compartment | None:
        """For one game. A built-in bot needs none."""
        if pickled.built_in:
            return None
        home = pickled.home()
        shared = not (home and home.original) and _WORKSPACE not in self._watched
        kept = self._workspaces.setdefault(home, [])
        workspace = next((each for each in kept if shared or each not in self._in_use), None)
        if workspace is None:
            kept.append(workspace := Workspace(home))
        self._in_use[workspace] = shared
        return Compartment(workspace, self._each_call)

    @property
    def idle(self) -> bool:
        """Whether nothing has to be swapped between this game's calls, once its bots are seated."""
        return not self._each_call and len(self._in_use) < 2

    def end_game(self) -> None:
        if self._settings:
            self.leaked |= self._settings.restore_values() - self._watched
            switch(None)
            for workspace, shared in self._in_use.items():
                if workspace.reset() and shared:
                    self.leaked.add(_WORKSPACE)
            self._in_use.clear()

    def held(self) -> bool:
        """Undo all changes. Says whether they were kept apart in the games since the last call."""
        if self._settings:
            self.leaked |= self._settings.restore_code() - self._watched
        if not self.leaked:
            return True
        self._watched |= self.leaked
        self._each_call, self.leaked = self._watched_settings(), set()
        return False

    def close(self) -> None:
        self.held()

    def _watched_settings(self) -> list[Setting]:
        return [each for each in self._settings.all if each.name in self._watched] if self._settings else []
