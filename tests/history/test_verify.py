import copy
import json
from pathlib import Path

import msgspec
import pytest

from mqcli.terminal.drawing.comparing import draw_verification
from mqcore.history.verify import verify
from mqcore.model.events import EVENT_TYPES, StoredEvent
from mqcore.model.rule import REVISION
from mqcore.output.history import verification_json
from tests.history.games import FIGHT, fight_log, records, save, scenario_log, seq_of, tour_logs
from tests.log.games import PACK

WORDS = (
    "yellow", "red", "blue", "turn.order", "fight.loss", "north", "south", "wall", "door", "hand", "table",
    "ability", "treasure", "looted", "none", "turn", "fight", "won", "no_monster", "no_base", "loop", "lose",
    "boost", "self", "roll", "resolve",
)  # fmt: skip


def flat(result):
    return " ".join(result.stdout.split())


def near(value):
    """Other values that a field might be edited to."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, str):
        return [word for word in WORDS if word != value]
    return [value[1:], value + value[:1]] if isinstance(value, list) and value else []


def fields(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        if path or key not in ("type", "seq", "size"):
            yield (*path, key), child
            yield from fields(child, (*path, key))


def edits(event):
    """For each field at any depth, the event with the first other value that the format allows there."""
    for path, value in fields(event):
        for other in near(value):
            edited = holder = copy.deepcopy(event)
            for key in path[:-1]:
                holder = holder[key]
            holder[path[-1]] = other
            try:
                msgspec.convert(edited, StoredEvent)
            except msgspec.ValidationError:
                continue
            yield edited
            break


def sample(kind):
    """A log that holds an event of this type, up to the end of the group after it, and the event's seq."""
    for data in tour_logs():
        events = records(data)
        if found := [each["seq"] for each in events if each["type"] == kind]:
            heads = [each["seq"] for each in events[found[0] + 1 :] if "size" in each]
            return events[: heads[1]] if heads[1:] else events, found[0]
    raise AssertionError(f"no sample of {kind}")


def departure(events):
    """Also words it, since an edited event may name what is not there."""
    found = verify(save(events))
    assert found.departure
    assert list(draw_verification("log", found, "", "en"))
    assert verification_json("log", found)["departure"]["seq"] == found.departure.seq
    return found.departure


def renumbered(events, at, by):
    """The log after an event was removed or inserted at this index, with seqs, size and causes made good."""
    next(each for each in reversed(events[:at]) if "size" in each)["size"] += by
    for seq, event in enumerate(events):
        event["seq"] = seq
        if "cause" in event and event["cause"]["seq"] >= at:
            event["cause"]["seq"] += by
    return events


CONSEQUENCES = [kind for kind, event in EVENT_TYPES.items() if "rule" in event.__struct_fields__]


@pytest.mark.parametrize("kind", CONSEQUENCES)
def test_an_edit_to_any_field_is_a_departure_at_that_event_as_is_a_removal_or_an_insertion(mq, kind):
    events, seq = sample(kind)
    edited = list(edits(events[seq]))
    assert len(edited) >= 2, "its rule and its cause, at least"
    for event in edited:
        found = departure([*events[:seq], event, *events[seq + 1 :]])
        assert (found.seq, found.line) == (seq, seq + 1)
        assert msgspec.json.decode(msgspec.json.encode(found.decided)) == events[seq]
    removed = renumbered(copy.deepcopy(events[:seq] + events[seq + 1 :]), seq, -1)
    # Of two events that are just alike, it is the second that seems to be missing or extra.
    alike = seq + 1 < len(events) and events[seq + 1] == events[seq] | {"seq": seq + 1}
    assert departure(removed).seq == seq + alike
    doubled = renumbered(json.loads(json.dumps(events[: seq + 1] + events[seq:])), seq + 1, 1)
    assert departure(doubled).seq == seq + 1 + alike


def test_an_edit_to_any_action_or_set_is_a_departure_in_its_group(mq):
    events = records(tour_logs()[-1])
    heads = {
        (each.get("action") or {}).get("verb") or each.get("path"): each
        for each in events[1:]
        if "size" in each
    }
    for head in heads.values():
        seq, end = head["seq"], head["seq"] + head["size"]
        for event in edits(head):
            assert seq <= departure([*events[:seq], event, *events[seq + 1 : end]]).seq < end, event


@pytest.mark.parametrize(("field", "value"), [("seed", "8"), ("seats", [{"seat": "red"}, {"seat": "red"}])])
def test_so_is_an_edit_to_line_one_that_changes_play(game, field, value):
    events = records(game.read_bytes())
    events[0][field] = value
    assert departure(events).seq < events[0]["size"]


def test_a_removed_action_is_a_departure(mq):
    events = records(fight_log())
    del events[2:4]
    for seq, event in enumerate(events):
        event["seq"] = seq
    found = json.loads(mq("verify", save(events), "--json", status=1).stdout)["logs"][0]["departure"]
    assert (found["seq"], found["rule"], found["decided"]) == (2, "fight.rounds", None)


def test_a_departure_shows_both_versions_and_the_field(mq):
    text = flat(mq("verify", save(fight_log().replace(b'"by":400', b'"by":900')), status=1))
    assert text.startswith("game.jsonl:29: the log departs from the rules at event 28. 25 Red searches")
    assert (
        "The log has: 28 Red gains 900 gold, and has 700. search.table The rules give: 28 Red gains 400"
        in text
    )
    assert "They differ in: .by 900 → 400" in text


@pytest.mark.parametrize(
    ("seq", "field", "value"),
    [(6, "seq", 7), (4, "size", 2), (4, "size", 4), (29, "size", 8), (29, "size", 6)],
)
@pytest.mark.parametrize("after_a_departure", [False, True])
def test_a_broken_seq_or_size_is_damage(mq, seq, field, value, after_a_departure):
    events = records(fight_log())
    events[seq][field] = value
    if after_a_departure:
        events[1]["rule"] = "turn.order"
    # Once the rules have lost the game, a last group that is too short cannot be told from a torn one.
    status = 1 if after_a_departure and value == 8 else 2
    result = mq("verify", save(events), status=status)
    assert ("can still be replayed" in result.stderr) == (status == 2)


def test_a_torn_tail_fails_and_what_came_before_it_is_still_reported(mq):
    result = mq("verify", save(records(fight_log())[:-1]), status=1)
    assert "after event 28" in result.stdout
    assert "red: roll [4 vs 2]" in result.stdout
    assert "incomplete" in result.stderr


def test_every_sample_log_verifies(mq):
    logs = [save(data, f"{n}.jsonl") for n, data in enumerate(tour_logs())]
    assert mq("verify", *logs).stdout.endswith("Logs that pass: 7 of 7.\n")


def test_given_values_and_the_tables_decisions_are_listed(mq, game):
    assert "trust" not in mq("verify", game).stdout
    tour = save(tour_logs()[-1], "tour")
    search, overruled = seq_of(tour.read_bytes(), "room_searched") - 2, seq_of(tour.read_bytes(), "overruled")
    assert f"{overruled} set red.moves = 1 {search} red: search [4]" in flat(mq("verify", tour))
    (found,) = json.loads(mq("verify", tour, "--json").stdout)["logs"]
    assert {"seq": search, "action": "red: search [4]", "values": [4]} in found["given"]
    assert found["overruled"][0] == {"seq": overruled, "path": "red.moves", "value": 1}


def test_another_revision_is_no_failure_and_an_older_is_said_only_where_it_may_explain_a_departure(mq):
    events = records(fight_log())
    events[0]["revision"] = REVISION + 1
    assert f"revision {REVISION + 1} of the rules, newer than" in flat(mq("verify", save(events)))
    events[0]["revision"] = REVISION - 1
    assert "revision" not in flat(mq("verify", save(events)))
    events[5]["won"] = True
    assert f"revision {REVISION - 1} of the rules, older than" in flat(mq("verify", save(events), status=1))


def test_unknown_chance_cannot_be_verified_or_played_on(mq):
    log = save(fight_log().replace(b"blake2b-1", b"tea-leaves"))
    assert "upgrade mq" in mq("verify", log, status=2).stderr
    assert "upgrade mq" in mq("branch", log, "-o", "new", "--do", "end", status=2).stderr


def test_other_rules_depart_in_play_and_not_at_line_one(mq, fight):
    (found,) = json.loads(mq("verify", fight, "--rules", "rulebook", "--json", status=1).stdout)["logs"]
    assert (found["departure"]["seq"], found["departure"]["decided"]["must_flee"]) == (5, True)
    assert "would have been the same with --rules plain" in flat(mq("verify", fight, "--rules", "Plain"))


def test_an_action_that_other_rules_refuse_is_a_departure(mq, fight):
    mq("branch", fight, "--at", 1, "-o", "new", "--set", "help.max=1", "--do", "flee north [6]")
    text = flat(mq("verify", "new", "--rules", "rulebook", status=1))
    assert (
        "differs at event 4. The log has: 4 red: flee north [6] The rules give: Refused (fight.rounds)"
        in text
    )


def test_another_pack_departs_where_its_card_first_matters(mq, game):
    Path("same.toml").write_text(PACK.replace('en = "Troll"', 'en = "Ogre"'), encoding="utf-8")
    Path("other.toml").write_text(PACK.replace("level = 2", "level = 3"), encoding="utf-8")
    mq("verify", game, "--pack", "same.toml")
    found = verify(game, pack="other.toml").departure
    assert (found.recorded.type, found.recorded.monsters[0].who) == ("round_resolved", "troll")
    assert found.decided.monster_total == found.recorded.monster_total + 1


def test_a_scenario_keeps_the_cards_that_another_pack_lacks(mq):
    Path("pack.toml").write_text("[monsters.troll]\nlevel = 6")
    found = verify(save(scenario_log(FIGHT)), pack="pack.toml").departure
    assert (found.seq, found.recorded.won, found.decided.won) == (5, False, True)


def test_one_bad_log_among_many_fails_and_the_rest_are_still_checked(mq, fight):
    edited = save(fight_log().replace(b'"by":400', b'"by":900'), "edited")
    assert "2 of 3" in mq("verify", fight, edited, fight, status=1).stdout
    result = mq("verify", "missing", edited, fight, "--json", status=2)
    found = json.loads(result.stdout)
    assert (found["verified"], [each["verified"] for each in found["logs"]]) == (False, [False, False, True])
    assert "missing" in result.stderr
    assert "Did you mean rulebook?" in mq("verify", fight, "--rules", "rulbook", status=2).stderr
