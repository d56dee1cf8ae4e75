"""Keeping what one bot changes in a process from the other bots, and from the engine.

A change is taken out when the bot's call returns, and put back for its next. Looking at every setting after
every call would be slow. So a game is played with only the settings that are `watched`, and all are looked at
when it is over. If another has changed, that one is watched from then on, and the game is played again.
"""

import secrets
from typing import Any

from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.settings import Setting, Settings
from modernart_widget.sandbox.workspaces import Workspace, switch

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
    return Compartment(Workspace(pickled.folder()), Settings([pickled]).all)


class Isolation:
    """The compartments of one game. `watched` has the names of settings, and grows."""

    def __init__(self, settings: Settings, watched: set[str]) -> None:
        self._settings, self._watched = settings, watched
        self._each_call = [setting for setting in settings.all if setting.name in watched] if watched else []
        self._own: list[Workspace] = []
        self._shared: dict[str | None, Workspace] = {}

    def compartment(self, pickled: PickledBot) -> Compartment:
        original = pickled.folder()
        if original or _WORKSPACE in self._watched:
            self._own.append(workspace := Workspace(original))
        else:
            workspace = self._shared[original] = self._shared.get(original) or Workspace(original)
        return Compartment(workspace, self._each_call)

    @property
    def idle(self) -> bool:
        """Whether nothing has to be swapped between calls, once the first compartment has been entered."""
        return not self._each_call and len(self._own) + len(self._shared) < 2

    def close(self) -> bool:
        """Undo all that the bots changed. Says whether it was kept apart, so that the game stands."""
        changed = self._settings.restore()
        switch(None)
        for workspace in self._own:
            workspace.close()
        if sum(workspace.close() for workspace in self._shared.values()):
            changed.add(_WORKSPACE)
        leaked = changed - self._watched
        self._watched |= leaked
        return not leaked
