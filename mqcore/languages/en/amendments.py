"""How the rules' text changes with each option.

A key is `OPTION=VALUE`, or `OPTION` for any value but the default. Each of its entries is a rule, words in
its text, and what takes their place; with no words, the whole text goes. They apply in this order, and one
whose words have already gone is passed over.
"""

AMENDMENTS = {
    "setup.level": [
        ("setup.level", "level 1", "level {value}"),
        ("setup.start", "level 1,", "level {value},"),
    ],
    "setup.health": [
        ("setup.health", "4 Health", "{value} Health"),
        ("setup.start", "4 Health", "{value} Health"),
    ],
    "setup.moves": [("setup.moves", "3 Move", "{value} Move"), ("setup.start", "3 Move", "{value} Move")],
    "setup.gold": [("setup.gold", "300 gold", "{value} gold"), ("setup.start", "300 gold", "{value} gold")],
    "setup.abilities": [
        ("setup.abilities", "3 ability cards", "{value} of the ability cards"),
        ("setup.start", "3 ability cards", "{value} of the ability cards"),
    ],
    "setup.treasures": [
        ("setup.treasures", "3 treasures", "{value} of the treasures"),
        ("setup.start", "3 treasures", "{value} of the treasures"),
    ],
    "turn.charity": [
        ("turn.charity", "beyond 5", "beyond {value}"),
        ("turn.charity", "at 5 cards", "at that limit"),
    ],
    "deal.sale": [
        ("deal.sale", "", "A sale brings {value}% of the item's value, rounded down."),
        ("deal.room", "the item's full value", "{value}% of the item's value"),
    ],
    "search.ransacked=1": [("search.ransacked", "", "The first ransacked result makes a room looted.")],
    "search.ransacked": [
        (
            "search.ransacked",
            "A second ransacked result makes it looted",
            "It is looted after {value} ransacked results",
        )
    ],
    "fight.compare=at-least": [
        ("fight.compare", "", "The munchkins win with the higher total, and also on a tie.")
    ],
    "fight.loss=0": [
        ("fight.loss", "", "A lost round costs no Health."),
        ("boss.penalty", "costs Health like any other, and", "costs no Health, and"),
    ],
    "fight.loss": [
        ("fight.loss", "lose 1 Health", "lose {value} Health"),
        ("fight.loss", "1 each,", "{value} each,"),
    ],
    "fight.rounds=one": [
        (
            "fight.rounds",
            "A munchkin may flee before any round's dice, and may fight on after a loss. The game waits on the fighter,",
            "A fight has one round. Nobody flees before the dice, and after a loss each survivor must flee, in joining order. Until then the game waits on the fighter,",
        ),
        (
            "fight.rounds",
            "Rounds go on until no monster or no munchkin is left in the fight.",
            "If no monster is left, nobody need flee. With no adjacent room there is a new round.",
        ),
        ("flee.roll", "In a fight a munchkin may", "After a lost round a munchkin must"),
        (
            "flee.roll",
            "Any munchkin in the fight, waited on or not, before a round's dice,",
            "Each survivor in joining order, and never before the dice,",
        ),
        (
            "flee.fail",
            "",
            "A failed escape brings every monster's Bad Stuff, and costs no further Health. Death is checked once, after all of it. A munchkin who survives leaves all the same.",
        ),
        (
            "help.alone",
            "may escape while a helper is still fighting",
            "may be out of the fight while a helper is still in it",
        ),
    ],
    "fight.items=false": [
        ("fight.items", "", "A munchkin's items add nothing to their strength."),
        ("fight.strength", "dice + equipment + card", "dice + card"),
    ],
    "fight.items": [
        ("fight.items", "", "Of a munchkin's items, only {value} adds to their strength."),
        ("fight.strength", "+ equipment +", "+ {value} (and no other item) +"),
    ],
    "fight.levels=false": [
        ("fight.levels", "", "A munchkin's level adds nothing to their strength."),
        ("fight.strength", "A munchkin has level + ", "A munchkin's level does not count: they have "),
    ],
    "flee.result=always": [
        ("flee.result", "", "An escape always succeeds, and no die is rolled."),
        (
            "flee.roll",
            "roll a d6 to flee: 5 or 6 escapes. Fighter and helpers roll separately.",
            "flee, and escapes with no die rolled.",
        ),
    ],
    "flee.result=never": [
        ("flee.result", "", "An escape always fails, and no die is rolled."),
        (
            "flee.roll",
            "roll a d6 to flee: 5 or 6 escapes. Fighter and helpers roll separately.",
            "try to flee, and fails with no die rolled.",
        ),
    ],
    "flee.result": [
        ("flee.roll", " Modifiers add.", ""),
        ("flee.roll", " One roll, however many monsters.", ""),
    ],
    "flee.roll": [("flee.roll", "5 or 6 escapes", "{value} or more escapes")],
    "help.dice=one": [
        (
            "help.dice",
            "",
            "A helper's strength is added to the fighter's, but a helper rolls no dice: the side has the fighter's dice alone.",
        ),
        (
            "fight.strength",
            "One d6 each unless changed;",
            "One d6 each unless changed, and none for a helper;",
        ),
    ],
    "help.max=0": [
        ("help.max", "", "Nobody can help in a fight."),
        ("help.ask", "", "The fighter cannot seek help."),
    ],
    "help.max": [
        ("help.max", "", "The most helpers that a fight may have at a time is {value}."),
        ("help.ask", "Any number may join", "Up to {value} may join"),
    ],
    "help.give=false": [
        ("help.give", "", "A munchkin cannot be asked to help."),
        (
            "help.ask",
            "The fighter may seek help.",
            "The fighter cannot ask anyone who is barred from helping.",
        ),
    ],
    "monster.fine": [("monster.fine", "200 gold", "{value} gold")],
    "monster.die-card=true": [
        (
            "monster.die-card",
            "",
            "Whenever the monster die shows a playing colour, that player draws an ability card.",
        )
    ],
    "roam.refill=false": [
        ("roam.refill", "", "No monster is added in the monster turn, however few there are.")
    ],
    "roam.stay=with-owner": [
        (
            "roam.stay",
            "",
            "A monster does not leave a room where its base's owner stands. It leaves any other munchkin's room as usual.",
        ),
        ("roam.follow", "Every monster follows", "Every monster that is not with its base's owner follows"),
    ],
    "roam.wrap=false": [
        (
            "roam.wrap",
            "",
            "A monster stops at the end of the rooms, and does not come round to the other end of the map.",
        ),
        ("roam.follow", "points at a wall.", "points at a wall or an unexplored cell."),
    ],
    "roam.entrance=pass": [
        (
            "roam.entrance",
            "",
            "A monster goes straight through the Entrance to the room behind, as one step, whoever stands there; if that room is unexplored it does not go in. Only the Boss can appear there.",
        ),
        ("roam.stop", "a room with a munchkin.", "a room with a munchkin, but for the Entrance."),
        ("roam.slow", "at most one room", "at most one room, not counting the Entrance"),
    ],
    "cards.range=adjacent": [
        (
            "cards.range",
            "",
            "An item can be played into a fight only from the same or an adjacent room. An ability card reaches any distance.",
        ),
        (
            "cards.timing",
            "From any distance.",
            "An item reaches a fight only from the same or an adjacent room.",
        ),
    ],
    "cards.big=0": [("cards.big", "One big weapon is free. Each further one", "Each big weapon")],
    "cards.big": [("cards.big", "One big weapon is free", "{value} big weapons are free")],
    "cards.races": [
        (
            "cards.races",
            "",
            "A munchkin may have {value} races. Beyond that, they choose which old one goes.",
        ),
        ("cards.identity", "One race and", "Up to {value} races and"),
        ("cards.identity", "A new one discards the old.", "Only one beyond the limit discards an old one."),
        ("cards.identity", ", unless cards.races or cards.classes is changed", ""),
    ],
    "cards.classes": [
        (
            "cards.classes",
            "",
            "A munchkin may have {value} classes. Beyond that, they choose which old one goes.",
        ),
        ("cards.identity", "and one class", "and up to {value} classes"),
        ("cards.identity", "A new one discards the old.", "Only one beyond the limit discards an old one."),
        ("cards.identity", ", unless cards.races or cards.classes is changed", ""),
    ],
    "cards.spares": [
        (
            "cards.spares",
            "",
            "A backpack holds spare equipment face up, outside the hand limit: {value} at most. `stow` and `unstow` are free actions, barred as equipping is. A spare gives nothing, but can be equipped, sold, or lost as an item.",
        ),
        (
            "cards.slots",
            "sends the old card to the hand",
            "sends the old card to the backpack if there is room, or else to the hand",
        ),
        ("cards.equip", "swapped with the hand", "swapped with the hand or backpack"),
        ("deal.room", "from hand or table", "from wherever the item is held"),
        ("level.buy", "from hand or table", "wherever they are held"),
    ],
    "cards.belt=true": [
        (
            "cards.belt",
            "",
            "Any number of items that are played may lie face up in a belt, outside the hand limit. `stow` and `unstow` are free actions. An item there can be played, sold, or lost as an item.",
        ),
        ("deal.room", "from hand or table", "from wherever the item is held"),
        ("level.buy", "from hand or table", "wherever they are held"),
    ],
    "cards.answer=all": [
        (
            "cards.answer",
            "holds a card for that moment is asked, once: they play it",
            "holds any card is asked, once: they play one for that moment",
        ),
        ("cards.answer", ", but that they were asked is a tell", ", and being asked tells nothing"),
    ],
    "power.roll=at-most": [("power.roll", "is below the player's level", "is the player's level or less")],
    "level.buy": [("level.buy", "worth 1,000", "worth {value}")],
    "death.gold": [("death.gold", "200 gold", "{value} gold"), ("death.return", "200 gold", "{value} gold")],
    "boss.penalty": [("boss.penalty", "and no level", "and the fighter's level falls by {value}")],
    "boss.level": [
        ("boss.level", "level 20", "level {value}"),
        ("boss.appear", "level 20", "level {value}"),
        ("boss.appear", "level-20", "level-{value}"),
    ],
}
