"""A table at which each seat is an agent, and is asked in turn."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from operator import index
from random import Random
from typing import Any, Final, Self, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from msgspec.structs import replace
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from mqcore.bots.bot import Bot
from mqcore.bots.lineup import find_bot
from mqcore.env.numbering import PASS, Numbering
from mqcore.env.observation import BOUND, Encoder
from mqcore.game.arguments import check_playing
from mqcore.game.game import Game
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.events import GameStarted
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment, unfold
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.engine.verbs import FREE, TRADES
from mqcore.rules.setup import set_up
from mqcore.storage.files.reading import Source
from mqcore.table.table import ACTIONS_IN_A_TURN, ENDLESS_TURN, Table
from mqcore.text.narrator import sentence
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer, view

DEFAULT_TURNS: Final = 300

Observation = dict[str, NDArray[Any]]
Environment = AECEnv[Seat, Observation, SupportsIndex | None]


def env(**keywords: Any) -> "raw_env":
    """A `raw_env` that also says so if it is used before `reset`."""
    # The wrapper hands on every attribute, such as `save`, but its own type does not say so.
    return cast(raw_env, _Ordered(raw_env(**keywords)))


class _CopiedWhole:
    def __copy__(self) -> Self:
        """A shallow copy would step the original's table too."""
        return deepcopy(self)


class _Ordered(_CopiedWhole, OrderEnforcingWrapper[Seat, Observation, SupportsIndex | None]):
    def __str__(self) -> str:
        return str(self.env)

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """The wrapper's own is slow to reach attributes, and serves only to complain before `reset`."""
        return self.env.last(observe) if hasattr(self.env, "agent_selection") else super().last(observe)


class raw_env(_CopiedWhole, Environment):  # noqa: N801 (PettingZoo's name for it)
    metadata = {"name": "munchkin_quest_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        *,
        players: int | None = None,
        seats: str | Sequence[str] | None = None,
        rules: str = DEFAULT_RULESET,
        settings: Iterable[str] = (),
        pack: Source | None = None,
        bots: Mapping[Any, Bot | str] | None = None,
        max_turns: int = DEFAULT_TURNS,
        render_mode: str | None = None,
    ) -> None:
        """The game's keywords are those of `Game.new`. A seat in `bots` is no agent."""
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput("env.render-mode", mode=render_mode)
        if max_turns < 1:
            raise BadInput("env.no-turns", n=max_turns)
        self.render_mode, self._max_turns = render_mode, max_turns
        self.game = Game.new(players=players, seats=seats, rules=rules, settings=settings, pack=pack)
        head = self.game.events[0]
        assert isinstance(head, GameStarted)
        self._head = head
        check_playing(self.game.state, *bots or ())
        self._bots = {seat: find_bot(bot) for seat, bot in (bots or {}).items()}
        self.possible_agents = [seat for seat in self.game.state.seats if seat not in self._bots]
        if not self.possible_agents:
            raise BadInput("env.no-agents")
        self._views: dict[Viewer, tuple[State, State]] = {}
        self._seeds = Random(os.urandom(16))
        self._numbering, self._encoder = Numbering(head.pack, head.options), Encoder(head.pack, head.options)
        self.action_names, self.observation_names = self._numbering.names, self._encoder.names
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def action_space(self, agent: Seat) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: Seat) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The deal is that of `mq new --seed`. Later resets without a seed follow from the last one given."""
        if seed is not None:
            self._seeds.seed(str(seed))
        setup = set_up(
            replace(self._head, seed=f"{self._seeds.getrandbits(128):032x}" if seed is None else str(seed))
        )
        self.game = Game(setup.state, setup.events)
        # To ask only those who could do something would tell the others what they hold.
        self._table = Table(self.game, self._bots, asking="always")
        self._rendered: State | None = None
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._move_on()

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask forbids raises `BadInput`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if chosen := self._chosen(action):
            self._table.act(chosen)
        else:
            self._table.pass_(agent)
        self._cumulative_rewards[agent] = 0.0
        self._move_on()

    def observe(self, agent: Seat) -> Observation:
        pending = self._table.pending
        mask = np.zeros(len(self.action_names), np.int8)
        mask[list(self.legal_actions(agent))] = 1
        waiting = pending.action if pending else None
        vector = self._encoder.encode(self._view(agent), self._view("public"), agent, waiting)
        return {"observation": vector, "action_mask": mask}

    def legal_actions(self, agent: Seat) -> dict[int, Action | None]:
        """What each number in the agent's mask would do now. None is to pass."""
        return dict(self._legal) if agent == self.agent_selection else {}

    def save(self, log: Source, *, force: bool = False) -> None:
        """Write the episode so far as a log."""
        self.game.save(log, force=force)

    def render(self) -> str | None:
        """What has happened since the last call, as an onlooker would tell it."""
        if self.render_mode is None:
            return None
        new = self.game.since(self._rendered.seq if self._rendered else -1)
        moments = (seen_by(Moment(event, state), "public") for event, state in unfold(self._rendered, new))
        text = "\n".join(sentence(event, state) for event, state in moments)
        self._rendered = self.game.state
        if self.render_mode == "ansi":
            return text
        if text:
            print(text)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this wherever there is `render`."""

    def _move_on(self) -> None:
        """Bots play until an agent has its say, or the episode ends."""
        game, table = self.game, self._table
        while not self._is_cut_off() and table.step():
            pass
        state, pending = game.state, table.pending
        winners, is_cut_off = state.winners or (), not state.over and self._is_cut_off()
        self.rewards = {agent: 1 / len(winners) if agent in winners else 0.0 for agent in self.agents}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, state.over)
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        self._legal: dict[int, Action | None] = {}
        if state.waiting is None or is_cut_off:
            self.agent_selection = self.agents[0]
        else:
            self.agent_selection = pending.asked[0] if pending else state.waiting
            self._legal = {PASS: None} if pending else {}
            self._legal.update(self._numbered(self.agent_selection))
        if self.render_mode == "human":
            self.render()

    def _view(self, viewer: Viewer) -> State:
        """Made once for each state, however many pass on it."""
        state, earlier = self.game.state, self._views.get(viewer)
        if earlier is None or earlier[0] is not state:
            check_playing(state, viewer)
            earlier = self._views[viewer] = state, view(state, viewer, earlier)
        return earlier[1]

    def _numbered(self, agent: Seat) -> dict[int, Action]:
        seen = self._view(agent)
        legal: Iterable[Action] = legal_actions(seen, agent)
        if self.game.actions_this_turn(agent) >= ACTIONS_IN_A_TURN:
            # Or whoever is losing could put a hat on and off until the episode is cut off.
            idle = FREE if seen.choice else {**FREE, **TRADES}
            legal = [action for action in legal if type(action) not in idle]
        return self._numbering.numbered(legal, seen, agent)

    def _is_cut_off(self) -> bool:
        game = self.game
        is_endless = any(game.actions_this_turn(seat) >= ENDLESS_TURN for seat in game.state.seats)
        return is_endless or game.state.turn.number > self._max_turns

    def _chosen(self, action: Any) -> Action | None:
        with suppress(TypeError, KeyError):
            return self._legal[index(action)]
        raise BadInput(
            "env.masked", action=repr(action), seat=self.agent_selection, legal=sorted(self._legal)
        )

    def _new_observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(-BOUND, BOUND, (len(self.observation_names),), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )
