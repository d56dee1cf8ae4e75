"""The game as a PettingZoo environment."""

import itertools
import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from modernart_widget._spelling import unknown
from modernart_widget.arena.rl import encoding
from modernart_widget.engine.game import Game

_REWARDS = ["win", "money"]
_RENDER_MODES = ["ansi", "human"]


class ModernArtEnv(AECEnv):  # type: ignore[misc]
    """`game` is the game being played, and `features` says where each part of an observation lies."""

    metadata: ClassVar = {"name": "modern_art_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}

    def __init__(self, game: Game, reward: str, render_mode: str | None) -> None:
        if reward not in _REWARDS:
            raise ValueError(unknown("reward", reward, _REWARDS))
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise ValueError(unknown("render_mode", render_mode, _RENDER_MODES))
        super().__init__()
        self.game, self._reward, self.render_mode = game, reward, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.players))]
        sizes = {name: len(part) for name, part in encoding.features(game.view(0)).items()}
        ends = itertools.accumulate(sizes.values())
        self.features = {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}
        self.action_spaces = {agent: spaces.Discrete(encoding.ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: _observation_space(sum(sizes.values())) for agent in self.possible_agents
        }
        self._deals = random.Random()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the deal of `Game(seed=seed)`, and fixes the deals of later resets without one."""
        deal = self._deals.getrandbits(64) if seed is None else seed
        self.game = Game(self.game.players, rules=self.game.rules, seed=deal)
        if seed is not None:
            self._deals = random.Random(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.to_act[0]]

    def observe(self, agent: str) -> encoding.Observation:
        return encoding.observe(self.game.view(self.possible_agents.index(agent)))

    def step(self, action: Any) -> None:
        """An action that the mask rules out raises IllegalMove, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self.game.to_act[0]
        self.game.play(seat, encoding.move_for(action, self.game.view(seat)))
        if self.game.over:
            self.rewards = dict(zip(self.agents, self._final_rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[self.game.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def _final_rewards(self) -> list[float]:
        balances, winners = self.game.balances, self.game.winners
        if self._reward == "win":
            return [(seat in winners) / len(winners) for seat in range(len(balances))]
        return [(money - sum(balances) / len(balances)) / encoding.MONEY_UNIT for money in balances]

    def render(self) -> str | None:
        text = f"{self.game!r} {self.game.view(None)!r}"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space(size: int) -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, encoding.HIGHEST_VALUE, (size,), np.float32),
            "action_mask": spaces.Box(0, 1, (encoding.ACTIONS,), np.int8),
        }
    )
