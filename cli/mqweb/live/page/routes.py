"""The page itself, and the routes under /page/."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from mqcore.history.why import why
from mqcore.languages import LANGS, Lang
from mqcore.model.errors import Refused
from mqcore.model.state import State
from mqcore.output.table import error_json
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.play import Decision
from mqcore.table.real.overruling import allowing, as_typed
from mqcore.table.real.scorekeeper import Asked, score
from mqcore.table.table import Asking
from mqcore.text.narrator import sentence
from mqcore.views.state import view
from mqcore.whatif.outcomes import imagine
from mqweb import assets
from mqweb.live.calls import Call, Gate
from mqweb.live.errors import Forbidden
from mqweb.live.invitations import captions, code_as_picture
from mqweb.live.page import beats, lookups, scoring
from mqweb.live.page.book import Books
from mqweb.live.page.disputes import dispute_routes
from mqweb.live.page.offers import natural_action, outlook
from mqweb.live.page.updates import Updates
from mqweb.live.reading import read_any_action
from mqweb.live.runner import Runner
from mqweb.live.streams import Streams
from mqweb.live.tokens import Role
from mqweb.live.undoing import takeback
from mqweb.replay.document import document
from mqweb.replay.recording import record

_LINES_AT_ONCE: Final = 300
_UNDONE_TOLD: Final = 6
_MOST_ANSWERS: Final = 100
_MOST_NOTES: Final = 40
_TOPICS: Final = (*assets.COMPONENT_TOPICS, "live", "dispute")
_Words = Annotated[str, Meta(min_length=1, max_length=200)]


class NotesBody(Struct):
    seq: int
    actions: Annotated[list[str], Meta(min_length=1, max_length=_MOST_NOTES)]


class ThingBody(Struct):
    thing: str


class ScoreBody(Struct):
    line: str
    seq: int
    answers: Annotated[list[str], Meta(max_length=_MOST_ANSWERS)]
    overrule: bool = False


class AskingBody(Struct):
    when: Asking


class SearchBody(Struct):
    words: _Words


class Page:
    def __init__(self, runner: Runner, streams: Streams, links: Mapping[Role, str]) -> None:
        self._runner, self._links, self._chronicle = runner, links, runner.table.chronicle
        self._books = Books()
        self._updates = Updates(runner, streams, self._books)

    def routes(self, gate: Gate) -> list[BaseRoute]:
        return [
            Route("/", _front_page),
            gate.route("GET", "/page/updates", self._updates.stream),
            gate.route("GET", "/page/book", self.book),
            gate.route("GET", "/page/frame", self.frame),
            gate.route("GET", "/page/story", self.story),
            gate.route("GET", "/page/undo", self.undo),
            gate.route("POST", "/page/notes", self.notes),
            gate.route("POST", "/page/why-not", self.why_not),
            gate.route("POST", "/page/score", self.score),
            gate.route("POST", "/page/asking", self.asking),
            gate.route("POST", "/page/hurry", self.hurry),
            gate.look_up("GET", "/page/why", self.why),
            gate.look_up("POST", "/page/search", self.search),
            gate.look_up("GET", "/page/hint", self.hint),
            gate.look_up("GET", "/page/links", self.links),
            gate.look_up("GET", "/page/log", self.log),
            gate.look_up("GET", "/page/replay", self.replay),
            *dispute_routes(gate, self._runner),
        ]

    @property
    def _state(self) -> State:
        return self._runner.status.state

    async def book(self, call: Call) -> Response:
        return Response(
            self._books.book(self._state, call.viewer, call.lang).data, media_type="application/json"
        )

    async def frame(self, call: Call) -> object:
        seq = call.seq(self._state.seq)
        passage = self._chronicle.passage_at(seq)
        return beats.beat(passage, call.viewer, call.lang, whole=True, to=seq)

    async def story(self, call: Call) -> object:
        """The lines that lead up to an event."""
        seq = call.seq(self._state.seq)
        return beats.story(
            self._chronicle.between(max(seq - _LINES_AT_ONCE, -1), seq), call.viewer, call.lang
        )

    async def notes(self, call: Call) -> list[str]:
        """What would come of each of these actions. If one is refused, that is the answer."""
        body, state = call.read(NotesBody), self._state
        actions = [read_any_action(text, call.role, state, body.seq) for text in body.actions]
        seen = view(state, call.viewer)
        for action in actions:
            if refusal := objection(state, action):
                raise Refused(refusal, seen)
        imagined = seen if seen.real else imagine(seen, actions[0].seat)
        return [outlook(action, imagined, call.lang) for action in actions]

    async def why_not(self, call: Call) -> None:
        """If the rules refuse what a tap on this card or room most likely means, that is the answer."""
        thing, state, viewer = call.read(ThingBody).thing, self._state, call.viewer
        seen = view(state, viewer)
        action = None if viewer == "public" else natural_action(thing, viewer, seen)
        if action and (refusal := objection(state, action)):
            raise Refused(refusal, seen)

    async def undo(self, call: Call) -> object:
        """What an undo would take back."""
        status = self._runner.status
        self._runner.table.check_not_revealed()
        plan = takeback(self._chronicle, status.state, call.role)
        heads = (passage.moments(call.viewer)[0] for passage in plan.going[:_UNDONE_TOLD])
        return {
            "seq": status.state.seq,
            "actions": [sentence(*head, call.lang) for head in heads],
            "more": max(len(plan.going) - _UNDONE_TOLD, 0),
            "isFree": plan.is_free,
            "isAlone": {*status.state.seats} <= {call.role, *status.bots},
        }

    async def score(self, call: Call) -> object:
        body = call.read(ScoreBody)

        def step(state: State) -> Asked | Decision:
            first = allowing(state, body.line) if body.overrule else None
            return score(state, body.line, body.answers, first)

        try:
            asked = await self._runner.change(lambda table: table.keep_score(call.role, body.seq, step))
        except Refused as refused:
            overruling = allowing(self._state, body.line)
            setting = overruling and as_typed(overruling, self._state, call.lang)
            return {"objection": error_json(refused, call.lang) | {"setting": setting}}
        return {"question": asked and scoring.question(asked, call.lang)}

    async def asking(self, call: Call) -> None:
        when = call.read(AskingBody).when
        await self._runner.change(lambda table: table.ask(call.role, when))

    async def hurry(self, call: Call) -> None:
        await self._runner.change(lambda table: table.hurry(call.role))

    def why(self, call: Call) -> object:
        seq = call.seq(self._state.seq)
        with self._runner.reading() as log:
            return lookups.reasons(why(log, seq, viewer=call.viewer), call.lang)

    def search(self, call: Call) -> object:
        return lookups.findings(call.read(SearchBody).words, view(self._state, call.viewer), call.lang)

    def hint(self, call: Call) -> object:
        if not self._runner.table.house.hints:
            raise Forbidden("serve.no-hints")
        status = self._runner.status
        return lookups.hint(status.moves(call.viewer), view(status.state, call.viewer), call.lang)

    def links(self, call: Call) -> object:
        if call.role != "host":
            raise Forbidden("serve.host-only")
        named = captions(self._state, (), call.lang)
        return [
            {"role": role, "name": named[role], "link": link, "code": code_as_picture(link)}
            for role, link in self._links.items()
            if role != "host"
        ]

    def log(self, call: Call) -> Response:
        last = self._reveal()
        with self._runner.reading() as log:
            return Response(
                b"".join(text + b"\n" for block in log.blocks(last, with_texts=True) for text in block.texts),
                media_type="application/jsonl",
            )

    def replay(self, call: Call) -> Response:
        self._reveal()
        with self._runner.reading() as log:
            return HTMLResponse(document(record(log, None, call.lang), None, call.lang))

    def _reveal(self) -> int:
        if not (state := self._state).over:
            raise Forbidden("serve.not-over")
        self._runner.table.revealed = True
        return state.seq


async def _front_page(request: Request) -> Response:
    """It holds nothing of the game, and so needs no token."""
    wanted = request.query_params.get("lang") or request.headers.get("accept-language", "")
    return HTMLResponse(_markup(_language(wanted)))


def _language(wanted: str) -> Lang:
    """The first of a browser's languages that there is a catalogue for, in any region."""
    by_language = {lang.partition("-")[0]: lang for lang in LANGS}
    tags = re.findall(r"(?:^|,)\s*([a-z]+)", wanted.lower())
    return next((by_language[tag] for tag in tags if tag in by_language), LANGS[0])


@cache
def _markup(lang: Lang) -> str:
    words = assets.words(lang, *_TOPICS)
    languages = [(each, assets.words(each, "live")["live.language"]) for each in LANGS]
    data = msgspec.json.encode({"words": words, "languages": languages}).decode().replace("<", "\\u003c")
    art = assets.source("components/art.svg") + assets.source("live/art.svg")
    return assets.filled("live/page.html", words | {"lang": lang}, {"art": art, "data": data})
