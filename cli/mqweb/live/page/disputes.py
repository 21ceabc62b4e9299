"""The routes under /page/dispute/. None of them changes the game."""

from msgspec import Struct
from starlette.routing import BaseRoute

from mqcore.model.state import State
from mqcore.model.words import Tally
from mqcore.scenario.form import Form
from mqcore.views.state import in_sight, view
from mqweb.dispute.action import action_ruling
from mqweb.dispute.form import form_ruling, offer
from mqweb.live import limits
from mqweb.live.calls import Call, Gate
from mqweb.live.runner import Runner


class DisputeBody(Struct):
    seq: Tally


def dispute_routes(gate: Gate, runner: Runner) -> list[BaseRoute]:
    def seen(call: Call) -> State:
        return in_sight(view(runner.status.state, call.viewer))

    def about_action(call: Call) -> object:
        seq = call.read(DisputeBody).seq
        with runner.reading() as log:
            return action_ruling(log, seq, call.lang)

    def about_form(call: Call) -> object:
        return form_ruling(call.read(Form), seen(call), call.lang)

    return [
        gate.look_up("POST", "/page/dispute/action", about_action),
        gate.look_up("GET", "/page/dispute/offer", lambda call: offer(seen(call), call.lang)),
        gate.look_up("POST", "/page/dispute/form", about_form, limits.FORM_BYTES),
    ]
