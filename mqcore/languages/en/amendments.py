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
    "flee.bad-stuff=false": [
        ("flee.bad-stuff", "", "A munchkin who is caught suffers no Bad Stuff."),
        ("flee.fail", "the monster's Bad Stuff and also", "no Bad Stuff, and"),
        ("flee.fail", "The Bad Stuff of each monster that caught them, then the 1 Health; death", "Death"),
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
            "the monster's Bad Stuff and also",
            "the Bad Stuff of each monster that caught them, and",
        ),
        ("flee.fail", "costs 1 Health", "costs no further Health"),
        ("flee.fail", "The Bad Stuff of each monster that caught them, then the 1 Health; death", "Death"),
        (
            "flee.fail",
            "The munchkin stays in the fight, and may try again at once.",
            "A munchkin who survives leaves all the same.",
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
    "cards.slots": [
        ("cards.slots", "one head, one body, one feet", "{value} cards each for head, body and feet"),
        (
            "cards.slots",
            "Equipping a taken head, body or feet slot sends the old card to the hand; a weapon without free hands is",
            "A card for a full slot, or a weapon without free hands, is",
        ),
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
    "turn.draw=0": [("turn.draw", "", "A turn opens with no card drawn.")],
    "turn.draw": [("turn.draw", "one ability card", "{value} ability cards")],
    "move.passage": [
        ("move.passage", "1 Move", "{value} Move"),
        ("move.cost", "Passage 1,", "Passage {value},"),
        ("move.cost", "the Move shown on it", "Move"),
    ],
    "move.door": [
        ("move.door", "1 Move", "{value} Move"),
        ("move.cost", "door 1,", "door {value},"),
        ("move.cost", "the Move shown on it", "Move"),
    ],
    "move.locked": [
        ("move.locked", "3 Move", "{value} Move"),
        ("move.cost", "locked 3,", "locked {value},"),
        ("move.cost", "the Move shown on it", "Move"),
    ],
    "move.hidden": [
        ("move.hidden", "3 Move", "{value} Move"),
        ("move.cost", "hidden 3,", "hidden {value},"),
        ("move.cost", "the Move shown on it", "Move"),
    ],
    "explore.reward=0": [("explore.reward", "an ability card", "no card")],
    "explore.reward": [("explore.reward", "an ability card", "{value} ability cards")],
    "explore.monsters=0": [
        ("explore.monsters", "One monster", "No monster"),
        ("explore.reward", "a monster appears, and they fight", "and no monster appears"),
        ("monster.appear", "exploring, ", ""),
    ],
    "explore.monsters": [
        ("explore.monsters", "One monster is", "{value} monsters are"),
        ("explore.reward", "a monster appears", "{value} monsters appear"),
    ],
    "deal.trade=true": [
        (
            "deal.trade",
            "",
            "While no fight is on, anyone may `give` a card from their hand or `pay` gold to another player, as a free action. Nothing binds the other to give anything back.",
        ),
        ("deal.no-trade", "", "Players may trade while no fight is on, as deal.trade says."),
        ("turn.waiting", "stow, unstow.", "stow, unstow and, while no fight is on, give and pay."),
        ("fight.locked", "sell, take,", "sell, trade, take,"),
    ],
    "search.cost=0": [
        ("search.cost", "1 Move", "no Move"),
        ("search.roll", "1 Move buys a roll", "it costs no Move to roll"),
    ],
    "search.cost": [("search.cost", "1 Move", "{value} Move"), ("search.roll", "1 Move", "{value} Move")],
    "search.times=0": [
        ("search.times", "", "No room can be searched."),
        ("search.once", "", "No room can be searched."),
        ("search.roll", "", "No room can be searched."),
    ],
    "search.times": [("search.times", "once", "{value} times"), ("search.once", "once", "{value} times")],
    "search.looted=again": [
        ("search.looted", "", "A looted room can be searched like any other, and stays looted.")
    ],
    "fight.provoke=0": [("fight.provoke", "1 Move starts", "It costs no Move to start")],
    "fight.provoke": [("fight.provoke", "1 Move", "{value} Move")],
    "fight.together=false": [
        (
            "fight.together",
            "",
            "Monsters are fought one at a time: the Boss first, and then by ID. One that comes meanwhile waits, and the next fight starts when this one is over.",
        ),
        (
            "boss.fight",
            "(In the story, the monster in the Entrance was fought together with the Boss.) Monsters already there join it.",
            "Monsters already there wait until its fight is over.",
        ),
    ],
    "flee.die": [
        ("flee.die", "d6", "d{value}"),
        ("flee.roll", "a d6", "a d{value}"),
        ("flee.roll", "5 or 6 escapes", "5 or more escapes"),
    ],
    "flee.together=true": [
        (
            "flee.together",
            "",
            "Whoever flees rolls one die for every munchkin in the fight. In joining order, each adds their own modifiers, and escapes to the named room or is caught.",
        ),
        ("flee.roll", "Fighter and helpers roll separately.", "One die serves them all."),
        ("flee.roll", "naming an adjacent room.", "naming an adjacent room, to which all in the fight flee."),
    ],
    "flee.fail=0": [
        ("flee.fail", " also", ""),
        ("flee.fail", "costs 1 Health", "costs no Health"),
        ("flee.fail", ", then the 1 Health;", " happens;"),
    ],
    "flee.fail": [
        ("flee.fail", "costs 1 Health", "costs {value} Health"),
        ("flee.fail", "the 1 Health", "the {value} Health"),
    ],
    "help.range=0": [("help.range", "", "A helper must be in the same room.")],
    "help.range": [
        (
            "help.range",
            "in the same or an adjacent room",
            "at most {value} rooms away, from one adjacent room to the next",
        )
    ],
    "help.levels=0": [
        ("help.levels", "", "A helper gains no level, whatever the monster is worth."),
        ("help.worth", "", "A helper gains no level, whatever the monster is worth."),
    ],
    "help.levels": [
        ("help.levels", "except one", "except {value}"),
        ("help.levels", "One for each", "{value} for each"),
    ],
    "help.worth=1": [("help.worth", "2 levels", "a level or more")],
    "help.worth": [
        ("help.worth", "2 levels", "{value} levels or more"),
        ("help.levels", "worth two.", "worth {value}."),
        ("help.levels", "worth two or", "worth {value} or"),
        ("help.levels", "Two one-level monsters give none.", "Monsters are not added together."),
    ],
    "help.loss=false": [
        (
            "help.loss",
            "",
            "A lost round wounds only the fighter or, once the fighter is out, the earliest helper.",
        ),
        (
            "fight.loss",
            "the fighter and each helper lose",
            "only the fighter, or the earliest helper once the fighter is out, loses",
        ),
        ("fight.loss", " each, however", ", however"),
    ],
    "help.share=false": [
        ("help.share", "", "Nothing is shared after a fight, and nothing can be promised."),
        ("help.ask", "may promise treasures and gold", "can promise nothing"),
        ("deal.no-trade", "charity, sharing or", "charity or"),
    ],
    "monster.bases=1": [("monster.bases", "3 bases", "1 base"), ("monster.limit", "3 bases", "1 base")],
    "monster.bases": [
        ("monster.bases", "3 bases", "{value} bases"),
        ("monster.limit", "3 bases", "{value} bases"),
        ("monster.limit", ": at most 6, 9 or 12 monsters", ", and each monster takes one"),
    ],
    "monster.own-fine": [
        ("monster.own-fine", "no gold", "{value} gold"),
        ("monster.fine", "loses nothing", "loses {value} gold"),
    ],
    "monster.own-cards=0": [
        ("monster.own-cards", "an ability card", "no card"),
        ("monster.fine", "an ability card", "no card"),
    ],
    "monster.own-cards": [
        ("monster.own-cards", "an ability card", "{value} ability cards"),
        ("monster.fine", "an ability card", "{value} ability cards"),
    ],
    "monster.ignores=true": [
        (
            "monster.ignores",
            "",
            "No fight starts with a monster that ignores the munchkin, and it joins one only if someone whom it does not ignore is in it. It still bars searches, deals and sales in its room. `provoke` there starts a fight with it, and draws no monster. The Boss ignores nobody.",
        ),
        (
            "fight.start",
            "They are the fighter.",
            "A monster that ignores them does not count. They are the fighter.",
        ),
        (
            "fight.provoke",
            "Refused if no monster could appear.",
            "Refused if no monster could appear. Beside a monster that ignores the player, it starts a fight with that one, and draws none.",
        ),
        (
            "fight.together",
            "joins the fight.",
            "joins the fight. One that ignores everyone in the fight stays out.",
        ),
        ("explore.reward", "and they fight", "and they fight unless the explorer is ignored"),
        ("search.table", "fought at once", "fought at once, unless it ignores the searcher"),
        ("boss.fight", "join it.", "join it, unless they ignore everyone in the fight."),
    ],
    "roam.refill-below": [
        ("roam.refill-below", "than players", "than {value}"),
        ("roam.refill", "than players", "than {value}"),
    ],
    "roam.refill-count": [
        (
            "roam.refill-count",
            "one monster",
            "up to {value} monsters, one by one, while there are still too few",
        ),
        (
            "roam.refill",
            "Once a monster turn,",
            "Up to {value} times in a monster turn, while there are still too few, and",
        ),
    ],
    "roam.stop=false": [
        (
            "roam.stop",
            "",
            "A monster goes on through a room with a munchkin. If its move ends in one, no fight starts until that munchkin's own turn.",
        ),
        ("roam.fast", "walls, stop, loop", "walls, loop"),
    ],
    "roam.fast=1": [("roam.fast", "", "A fast monster moves like any other.")],
    "roam.fast": [
        ("roam.fast", "two rooms", "{value} rooms"),
        ("roam.fast", "two steps", "{value} steps"),
        ("roam.fast", "arrow of the room between is", "arrows of the rooms between are"),
        (
            "roam.fast",
            "the second step cannot be made, its move ends in the room between",
            "a step cannot be made, its move ends where it is",
        ),
    ],
    "roam.slow": [("roam.slow", "one room", "{value} rooms")],
    "cards.timing=own-turn": [
        (
            "cards.timing",
            "at any time, on anyone's turn, unless the card says otherwise",
            "only in their player's own turn or in a fight that the player is in, and then only when the card allows",
        ),
        ("turn.waiting", "action: play,", "action: play (as cards.timing allows),"),
    ],
    "cards.equip=any": [
        ("cards.equip", "only outside a fight", "at any time, even in a fight"),
        ("cards.equip", "Barred only to those in the fight. ", ""),
    ],
    "cards.hands=1": [
        ("cards.hands", "2 hands", "1 hand"),
        ("cards.slots", "Two hands (two one-handed weapons or one two-handed)", "One hand"),
    ],
    "cards.hands": [
        ("cards.hands", "2 hands", "{value} hands"),
        (
            "cards.slots",
            "Two hands (two one-handed weapons or one two-handed)",
            "{value} hands (a two-handed weapon takes two)",
        ),
    ],
    "cards.big-cost": [
        ("cards.big-cost", "costs 1 Move", "costs {value} Move"),
        ("cards.big", "costs 1 Move", "costs {value} Move"),
    ],
    "cards.reuse": [
        (
            "cards.reuse",
            "once in each fight, and once in",
            "{value} times in each fight, and {value} times in",
        )
    ],
    "cards.reshuffle=false": [
        ("cards.reshuffle", "", "When a deck runs out, nothing more is drawn from it."),
        (
            "table.real",
            "Discards are shuffled in when the pack's count of a deck runs out, unless the box has proved to differ from the pack.",
            "Discards are never shuffled in.",
        ),
    ],
    "power.die": [
        ("power.die", "d10", "d{value}"),
        ("power.roll", "a d10 power", "a d{value} power"),
        ("power.roll", "if the d10", "if the d{value}"),
        ("power.roll", "The d10 reads 1 to 10", "The d{value} reads 1 to {value}"),
    ],
    "power.times=0": [
        ("power.times", "", "A power cannot be used, unless its card gives several tries."),
        ("power.once", "", "A power cannot be used, unless its card gives several tries."),
    ],
    "power.times": [
        ("power.times", "once", "{value} times"),
        ("power.once", "used once", "used {value} times"),
        ("power.once", "Once in each", "That is in each"),
    ],
    "level.times=0": [
        ("level.times", "", "No level can be bought, but by a room's deal."),
        ("level.buy", "", "No level can be bought, but by a room's deal."),
    ],
    "level.times": [
        ("level.times", "once", "{value} times"),
        ("level.buy", "Once in", "Up to {value} times in"),
    ],
    "death.all=false": [
        ("death.all", "", "If all players are dead at one moment, they all return, and the game goes on."),
        ("death.return", "Unless all are dead, a dead", "A dead"),
    ],
    "death.table=kept": [
        (
            "death.table",
            "",
            "The dead keep their whole table, lasting curses too, and their backpack and belt.",
        ),
        ("death.return", "discards their equipment", "keeps their equipment"),
        ("death.return", "Race and class stay; the rest of the table goes.", "The whole table stays."),
        ("cards.lasting", "they die or lose it", "they lose it, even through death"),
    ],
    "death.hand=kept": [
        ("death.hand", "discard", "keep"),
        ("death.return", "discards their hand", "keeps their hand"),
    ],
    "death.purse=kept": [
        ("death.purse", "give up", "keep"),
        ("death.return", "gives up their gold", "keeps their gold"),
    ],
    "death.levels=0": [("death.levels", "a level", "no level"), ("death.return", "a level", "no level")],
    "death.levels": [
        ("death.levels", "a level", "{value} levels"),
        ("death.return", "a level", "{value} levels"),
    ],
    "death.room=same": [
        ("death.room", "to the Entrance", "in the room where they died"),
        ("death.return", "to the Entrance", "in the room where they died"),
    ],
    "death.abilities": [
        ("death.abilities", "2 ability cards", "{value} of the ability cards"),
        ("death.return", "2 ability cards", "{value} of the ability cards"),
    ],
    "death.treasures": [
        ("death.treasures", "2 treasures", "{value} of the treasures"),
        ("death.return", "2 treasures", "{value} of the treasures"),
    ],
    "death.turn=goes-on": [
        (
            "death.turn",
            "ends",
            "goes on with the Move that is left, unless a monster is where they return or the Boss is due",
        ),
        ("death.return", "their turn ends", "their turn goes on unless a monster is there"),
        ("death.return", ", there is no charity, and", "; if the turn ends, there is no charity, and"),
        ("fight.start", "they died this turn", "a death has ended their turn"),
    ],
    "move.wall": [("move.wall", "A wall cannot be crossed.", "A wall can be crossed for {value} Move.")],
    "roam.every=round": [
        ("roam.every", "", "There is a monster turn only after the last seat's turn."),
        ("turn.order", "", "There is a monster turn only after the last seat's turn."),
        ("death.return", "the monster turn comes", "play moves on"),
    ],
    "boss.room=anywhere": [
        ("boss.room", "in the Entrance", "in whatever room the active level-10 player stands"),
        ("boss.appear", "who returns to the Entrance draws", "in any room draws"),
        ("boss.appear", " and in the Entrance", ""),
    ],
    "boss.joint=false": [
        ("boss.joint", "", "Only one player wins: of those at level 10, the first to have joined the fight."),
        ("boss.win", " Level-10 helpers win too.", ""),
        ("boss.win", "The winners are those", "The one winner is the first to have joined, of those"),
    ],
}
