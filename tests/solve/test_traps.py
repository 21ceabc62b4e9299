"""Positions in which a tempting shortcut is wrong, each with its value worked out by hand.

Unless a trap says otherwise, Red has level 3 and 1 Health, and fights a troll of level 7 that rolls no die.
So Red wins on a 5 or a 6, one time in three, and dies otherwise.
"""

from fractions import Fraction

import pytest

from tests.solve.comparing import check_against
from tests.solve.plain import Search
from tests.solve.positions import Case

PLAIN = {
    "red": {"level": 3, "health": 1, "at": '"crypt"'},
    "blue": {},
    "troll": {"level": 7, "dice": 0, "treasures": 0, "at": '"crypt"', "base": '"blue"'},
}


def trap(chance, cards, red="", blue="", troll="", **question):
    """`red`, `blue` and `troll` hold keys to add or change, a semicolon between each two."""

    def table(name, changes):
        keys = PLAIN[name] | dict(change.split(" = ", 1) for change in changes.split("; ") if change)
        return "{ " + ", ".join(f"{key} = {value}" for key, value in keys.items() if value != "") + " }"

    text = f"""
    pack = "none"
    players.red = {table("red", red)}
    players.blue = {table("blue", blue)}
    rooms.crypt.at = [1, 0]
    monsters.troll = {table("troll", troll)}
    {cards}
    """
    return Case(text, **question), Fraction(chance)


def spur(condition, bonus=2):
    return f'house.spur.conditional = [{{ if = "{condition}", bonus = {bonus} }}]\n'


def card(*effects):
    return f"items.card.effects = [{', '.join(f'{{ {effect} }}' for effect in effects)}]\n"


HOLDS = 'hand = ["card"]'
IMP = 'monsters.imp = { level = 1, dice = 0, treasures = 0 }\nplay.deck = ["imp"]\n'
SLAYS = '{ do = "slay", who = "monsters" }'

TRAPS = {
    # With +2, Red wins on a 3 or more.
    "a wound brings a bonus": trap(
        "2/3", card('do = "hurt"') + spur("self.health == 1"), f"{HOLDS}; health = 2", until="round"
    ),
    "a lost level brings more than it takes": trap(
        "2/3",
        card('do = "levels", n = -1') + "house.spur.conditional = [{ max-level = 2, bonus = 3 }]",
        HOLDS,
    ),
    "a bystander's gold is read": trap(
        "2/3", card('do = "gold", n = "-all"') + spur("blue.gold == 0"), HOLDS
    ),
    "an empty hand is read": trap("2/3", card('do = "gold", n = 1') + spur("self.cards == 0"), HOLDS),
    "a stronger monster gains a tag": trap(
        "2/3", card('do = "enhance", n = 1, tags = ["fire"]') + spur("fight.monster-tags has fire", 3), HOLDS
    ),
    "gear is better lost": trap(
        "2/3",
        card('do = "lose"') + 'items.hat = { slot = "head", bonus = -2 }',
        f'{HOLDS}; table = ["hat"]; level = 5',
    ),
    "a curse on oneself sets off a trigger": trap(
        1,
        'abilities.hex = { kind = "curse", effects = [{ do = "levels", n = -1 }] }\n'
        f'house.ward.triggers = [{{ on = "cursed", effects = [{SLAYS}] }}]',
        'hand = ["hex"]',
    ),
    "an effect that changes nothing has an else": trap(
        "2/3", card('do = "gold", n = -1, else = [{ do = "boost", n = 2 }]'), f"{HOLDS}; gold = 0"
    ),
    "the purse is emptied so that the else happens": trap(
        "2/3",
        card('do = "gold", n = -1, else = [{ do = "boost", n = 2 }]')
        + 'items.hole.effects = [{ do = "gold", n = "-all" }]',
        'hand = ["card", "hole"]',
    ),
    # Blue, at level 4, alone is highest once Red has gone down to 3.
    "a level is shed so as not to be highest": trap(
        1,
        card('do = "levels", n = -1, who = "self"'),
        f"{HOLDS}; level = 4; health = 2",
        "level = 4",
        'level = 20; triggers = [{ on = "lose", effects = [{ do = "kill", who = "highest" }] }]; flee = -9; '
        'bad = [{ do = "kill" }]',
        goal="survive",
        until="round",
    ),
    "a lost round wins": trap(
        1,
        card('do = "boost", n = -9') + f'house.spite.triggers = [{{ on = "lose", effects = [{SLAYS}] }}]',
        f"{HOLDS}; health = 2",
        goal="red.health == 1",
    ),
    # The flight fails on 1 to 4. Red is then caught, and slays the troll.
    "a flight is the way to win": trap(
        "2/3",
        f'house.spite.triggers = [{{ on = "caught", effects = [{SLAYS}] }}]',
        "health = 2",
        troll="level = 20",
        until="round",
    ),
    # Only a total of 6 slays: a 3 on the die, which the card can always bring.
    "a die is turned to a middling face": trap(
        1,
        card('do = "set-die"')
        + 'house.aim.uses.aim = { if = "fight.munchkin-total == 6", when = "after-roll", '
        f"effects = [{SLAYS}] }}",
        HOLDS,
        troll="level = 20",
    ),
    # Red's die turned to 6 beats the troll's 1 or 2, and the troll's turned to 1 loses to Red's 5 or 6.
    # So 1 - (4/6)(4/6).
    "equal differences are not equal where a die can be turned": trap(
        "5/9", card('do = "set-die"'), HOLDS, troll="level = 6; dice = 1"
    ),
    # The use is open on Red's 1, whatever the troll rolls.
    "equal differences are not equal where a total is read": trap(
        "1/6",
        f'house.aim.uses.aim = {{ if = "fight.munchkin-total == 4", when = "after-roll", '
        f"effects = [{SLAYS}] }}",
        troll="level = 20; dice = 1",
    ),
    # The second round is the only one with +2: 1/3 + (2/3)(2/3) + (2/3)(1/3)(1/3).
    "the round is read": trap("23/27", spur("fight.round == 2"), "health = 3"),
    # Rounds 1 and 2 cannot be won and cost nothing, and from the third Red cannot lose.
    "rounds that cost nothing are not all alike": trap(
        1, "options.fight.loss = 0\n" + spur("fight.round >= 3", 20), troll="level = 20; flee = -9"
    ),
    # The monster that joins has level 1, and brings +5 against it.
    "one more monster helps": trap(1, card('do = "summon"') + IMP + spur("fight.monsters has imp", 5), HOLDS),
    "a summoned monster is slain, and the other is sent away": trap(
        1,
        card('do = "summon"') + IMP + 'items.broom.effects = [{ do = "banish" }]',
        'hand = ["card", "broom"]',
        troll="level = 20",
    ),
    "a banished monster is no win": trap(0, card('do = "banish"'), HOLDS, troll="level = 20"),
    # A monster that joins voids a bad roll. The elk brings +5 and a sure win, and against the imp Red needs
    # a 6: 1/3 + (2/3)(1 + 1/6)/2.
    "monsters with like numbers differ in a tag": trap(
        "13/18",
        card('do = "summon"')
        + "monsters.imp = { level = 1, dice = 0, treasures = 0 }\n"
        + 'monsters.elk = { level = 1, dice = 0, treasures = 0, tags = ["fire"] }\n'
        + 'play.deck = ["imp", "elk"]\n'
        + spur("fight.monster-tags has fire", 5),
        HOLDS,
    ),
    "a spent card is recovered and played again": trap(
        1,
        card('do = "boost", n = 2') + 'items.hook.effects = [{ do = "recover" }]',
        'hand = ["card", "hook"]',
    ),
    "a card that recovers itself goes nowhere": trap("1/3", card('do = "recover"'), HOLDS),
    # One card in three slays as it is drawn: 1/3 + (2/3)(1/3).
    "a card acts as it is drawn": trap(
        "5/9",
        card('do = "draw", deck = "treasure"')
        + f'items.bomb.triggers = [{{ on = "drawn", effects = [{SLAYS}] }}]\n'
        + 'items.tonic = { copies = 2, effects = [{ do = "boost", n = 9 }] }\n'
        + 'play.deck = ["bomb", "tonic", "tonic"]',
        HOLDS,
    ),
    # Two draws from three find the bomb two times in three: 2/3 + (1/3)(1/3).
    "an unknown card has left its deck": trap(
        "7/9",
        card('do = "draw", deck = "treasure", n = 2')
        + f'items.bomb.triggers = [{{ on = "drawn", effects = [{SLAYS}] }}]\n'
        + 'items.tonic = { copies = 2, effects = [{ do = "boost", n = 9 }] }\n'
        + 'play.deck = ["bomb", "tonic", "tonic"]',
        HOLDS,
    ),
    "being caught is answered from the hand": trap(
        1,
        'items.card = { when = "caught", effects = [{ do = "cancel" }] }',
        HOLDS,
        troll='level = 20; bad = [{ do = "kill" }]',
        goal="survive",
    ),
    # A sure flight leads to an imp that dies as it is met, but that is another fight.
    "a flight wins the next fight": trap(
        "1/3",
        'rooms.hall.at = [2, 0]\noptions.flee.roll = 0\nmonsters.imp = { level = 1, at = "hall", '
        f'triggers = [{{ on = "meet", effects = [{SLAYS}] }}] }}',
    ),
    "a rival waits for the dice": trap(0, card('do = "set-die"'), blue=HOLDS, rivals=("blue",)),
    "a rival's gift does harm": trap(
        "1/6",
        card('do = "gold", n = 100') + spur("self.gold > 300", -1),
        blue=HOLDS,
        rivals=("blue",),
    ),
    "a rival cannot stall by changing hats": trap(
        "1/3", 'items.hat = { slot = "head", bonus = 1 }', blue='hand = ["hat"]', rivals=("blue",)
    ),
    # With Blue's level and die, Red loses only where the two dice add up to 3 or less.
    "an ally helps": trap("11/12", "", blue="health = 1", allies=("blue",)),
    "a bystander does not": trap("1/3", card('do = "boost", n = 9'), blue=HOLDS),
    "an ally's gear is better off": trap(
        "2/3",
        'items.hat = { slot = "head", bonus = 1 }\noptions.help.max = 0\n' + spur("blue.table lacks hat"),
        blue='table = ["hat"]',
        allies=("blue",),
    ),
    # 10 and a die beat the Boss's 14 on a 5 or a 6.
    "the Boss cannot be slain": trap(
        "1/3",
        card('do = "slay", who = "monsters"') + "options.boss.level = 14",
        f'{HOLDS}; level = 10; at = "entrance"',
        troll='at = "entrance"; boss = true; base = ',
        goal="game.winners has red",
    ),
    # A lost round leaves 1 Health and forces a flight, which fails on 1 to 4: 1/3 + (2/3)(1/3).
    "a round includes the flight that it forces": trap(
        "5/9",
        'rules = "rulebook"',
        "health = 2",
        troll='bad = [{ do = "kill" }]',
        goal="survive",
        until="round",
    ),
}


@pytest.mark.parametrize(("case", "chance"), TRAPS.values(), ids=TRAPS)
def test_a_trap_is_not_fallen_into(case, chance):
    search = Search(case.state, **case.question)
    assert search.chance() == chance
    check_against(search, case)
