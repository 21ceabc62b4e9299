"""Starting a game, and what the rules refuse."""

BOT = {
    "unknown": "There is no bot {name}. Use {known}, or your own as module:function.",
    "no-module": "There is no module {module}, installed or in this folder. Name it without .py.",
    "bad-module": "Importing {module} failed: {cause}",
    "no-function": "The module {module} has no function {name}.",
    "raised": "After event {seq}, {seat}'s bot {bot} raised {cause}",
    "passed": "After event {seq}, {seat}'s bot {bot} returned None, but the game waits on it: it must act.",
    "not-an-action": "After event {seq}, {seat}'s bot {bot} returned {answer}. Return one of `legal`.",
    "cheated": (
        "After event {seq}, {seat}'s bot {bot} chose `{action}`. "
        "A bot may neither act for another seat nor give chance in brackets."
    ),
    "endless-turn": (
        "The bot for {seat} has acted {limit:,} times in turn {turn}, and the turn will not end. "
        "The pack's effects or the options may form an endless loop."
    ),
    "illegal": "After event {seq}, {seat}'s bot {bot} chose `{action}`. {cause}",
}

CHANCE = {
    "endless": (
        "This action would cause more than {limit:,} events. The pack's effects may form an endless chain."
    ),
    "missing-ability": ("Strict play takes nothing from the seed: give each ability card drawn in brackets."),
    "missing-colour": ("Strict play takes nothing from the seed: give the monster die's colour in brackets."),
    "missing-die": ("Strict play takes nothing from the seed: give each of the munchkins' dice in brackets."),
    "missing-link": "Strict play takes nothing from the seed: give each new link's kind in brackets.",
    "missing-monster": "Strict play takes nothing from the seed: give the monster drawn in brackets.",
    "missing-monsters-die": (
        "Strict play takes nothing from the seed: give each of the monsters' dice in brackets."
    ),
    "missing-room": "Strict play takes nothing from the seed: give the room drawn in brackets.",
    "missing-treasure": "Strict play takes nothing from the seed: give each treasure drawn in brackets.",
    "no-such-face": "The brackets give {value} for a die that reads 1 to {sides}.",
    "no-such-link": "The brackets give {value}, but the pack never draws that kind of link.",
    "not-chance": "The brackets give {value}, which no die or deck can bring there.",
    "open": "`_` leaves a value open only in a scenario. Give the value, or leave it out of the brackets.",
    "not-in-deck": "The brackets give {value}, but it is not in its deck to be drawn.",
    "unused": (
        "The action does not use these values in its brackets: {values}. "
        "Brackets reach only until the game next waits."
    ),
    "view": (
        "This hangs on what a view hides. `mqcore.sample(view, rng)` gives a whole state to decide it on."
    ),
    "missing-pick": "Strict play takes nothing from the seed: give each card picked at random in brackets.",
    "real-munchkin-die": "This game records a real table: give each die that was rolled in brackets.",
    "real-monster-die": "This game records a real table: give each of the monsters' dice in brackets.",
    "real-colour": "This game records a real table: give the monster die's colour in brackets.",
    "real-link": "This game records a real table: give each new link's kind in brackets.",
    "real-room": "This game records a real table: give the room that was drawn in brackets.",
    "real-monster": "This game records a real table: give the monster that was drawn in brackets.",
}

ENV = {
    "masked": "{action} is not in the action mask of {seat}, which allows: {legal}.",
    "no-agents": "Every seat has a bot. Leave at least one for an agent.",
    "no-turns": "max_turns must be 1 or more, not {n}.",
    "render-mode": "There is no render_mode `{mode}`. Use ansi, human or None.",
}

PLAYING = {
    "started": "Started {log} for {players}, under the {ruleset} rules.",
    "players-or-seats": "--players says {players}, but --seats names {seats}. Give only one of them.",
    "not-text": "`{text}` holds bytes that are not text. Set the terminal to UTF-8 and type it again.",
    "moved-on": "Refused: the log ends at event {last}, not {wanted}, so nothing was appended. "
    "`mq log` shows what has happened.",
    "unquoted": 'Each action is one argument, so put it in quotes: "{action}".',
    "no-actions": "Standard input holds no action. Give one a line.",
    "many-actions": "That is over the limit of {limit:,} actions at once. Give them in several parts.",
    "in-setup": "Event {n} is inside setup, so nobody can act yet.",
    "moved-back": "Event {n} is amid an action's consequences. These are the moves after event {seq}, "
    "where the last whole action ends.",
    "no-moves": "The game is over, so no action is legal.",
    "played": "Bots played 1 action. The log ends at event {seq}, in turn {turn}."
    "|Bots played {n} actions. The log ends at event {seq}, in turn {turn}.",
    "gave-up": "Gave up at turn {turn:,} with the game unfinished. `--turns N` plays on.",
    "no-past": "This game began from a state, not from setup, so it cannot be saved as a log.",
    "not-an-action": "{answer} is not an action.",
    "not-a-tag": "`{text}` does not say whose tag it is. Write it as in red=female.",
    "no-sample": "No deal of the unseen cards fits this view.",
    "real-seed": "A real table's record has no seed. Leave out --seed or --real.",
    "no-past-to-read": "This game began from a state, not from setup, so it has no past to read.",
    "no-past-to-undo": "This game began from a state, not from setup, so it cannot take an action back. "
    "Keep a `copy()` instead.",
    "options-stay": "A game in play keeps its options, so this cannot take effect. Take it out, or "
    "change it with `mq branch --set` first.",
    "real-game": "This is the record of a real table. Its hands hold unknown cards and it has no seed, so "
    "it cannot be played on without its players.",
    "unknown-cards": "Some cards in this game are unknown, so it cannot be played on without its players. "
    "Name them with `set SEAT.hand = ...`.",
    "not-real": "This game's chance comes from a seed, so --real cannot go on with it. Give a new log's "
    "name.",
    "nothing-new": "The game has the file's own definitions already, so nothing was appended. A pack that it `extends` only fills gaps: for changes in that pack, define it too.",
}

POSITION = {
    "cell-taken": "{room} and {other} are in the same cell.",
    "dead": "{seat} needs at least 1 Health.",
    "entrance-marked": "The Entrance is never searched, so it has no marker.",
    "entrance-moved": "The Entrance is always at [0, 0].",
    "links-disagree": "{room} and {other} share one link, but give it different kinds.",
    "no-base": "{monster} needs a base, and none is free.",
    "not-a-treasure": "Only treasures lie on a floor, and {card} is not one.",
    "not-for-the-table": (
        "{card} cannot lie on a table: only equipment, a race, a class, reusable items and lasting cards do."
    ),
    "same-slot": "{card} and {other} take the same place, which cannot hold so many.",
    "too-few-hands": "{seat} has too few hands for these weapons.",
    "too-healthy": "{seat} can have at most {full} Health. The option setup.health raises that.",
    "too-many-copies": (
        "{card} is in more places than it has copies ({copies}). Remove one, or raise its `copies`."
    ),
    "too-many-identities": "No more than {most} of these may be kept: {cards}.",
    "not-for-the-belt": "The belt holds only items that are played, and {card} is not one.",
    "too-many-bases": "{seat} has no base left for it: each colour has {n}.",
    "not-attached": "{card} cannot be attached to {other}: both must be on that table.",
}

REFUSAL = {
    "already-asked": "{seat} has already been asked in this round.",
    "already-fighting": "{seat} is already in the fight.",
    "bare-floor": "Nothing lies on the floor of {room}.",
    "boss-stays": "Nothing can move, remove or double the Boss.",
    "bought": "A level can be bought only once a turn.",
    "cannot-set": "That value follows from others, and cannot be set.",
    "choice-open": "The game is waiting for {seat} to answer a choice.",
    "debt": "{seat} is still owed what was promised (treasures: {treasures}, gold: {gold}).",
    "dice-not-rolled": "The dice have not been rolled yet.",
    "dice-rolled": "The dice are down: only free actions are legal until the round is resolved.",
    "empty-payment": "A payment is at least 1 gold.",
    "enough-helpers": "The fight has as many helpers as it may ({most}).",
    "entrance": "The Entrance allows no search, deal or provoke.",
    "equip-in-fight": "Those in a fight cannot change their equipment.",
    "equipment": "{card} is equipment: it is equipped, not played.",
    "fight-on": "That must wait until the fight is over.",
    "flee-after-loss": "With one round to a fight, munchkins flee only after losing it.",
    "game-over": "The game is over.",
    "hands-full": "There are not enough free hands for {card}. Unequip a weapon first.",
    "left-fight": "{seat} has left this fight, and cannot rejoin it.",
    "level-ten": "Only a kill gives level 10.",
    "looted": "{room} is looted, and can never be searched again.",
    "must-flee": "The fight is lost, and the game is waiting for {seat} to flee.",
    "needs-monster": "Its target must be a monster: add `on MONSTER`.",
    "needs-munchkin": "Its target must be a munchkin.",
    "needs-no-to": "It turns no die, so it takes no `to`.",
    "needs-to": "Say what to turn the die to, as in `to 6`.",
    "no-base": "No monster can appear: every base is taken.",
    "no-buyer": "{room} does not buy items.",
    "no-charity": "Cards are dropped only at a turn's end, from a hand that is too large.",
    "no-choice": "No choice is open, so there is nothing to answer.",
    "no-copy": "No copy of {card} is free to be put there.",
    "no-die": "{who} has no die lying rolled.",
    "no-fight": "No fight is on.",
    "no-monster": "No monster can appear: there is no card to draw.",
    "no-move": "It costs Move, and none is left.",
    "no-power": "{seat} has no class with a power.",
    "no-room": "No room is left to explore.",
    "no-such-deal": "{room} does not offer the deal {deal}.",
    "no-trade": "Players cannot trade. Cards and gold pass only by charity, sharing or a card.",
    "no-way-out": "There is no adjacent room to flee to that way.",
    "not-a-helper": "{seat} was not a helper when the fight was won.",
    "not-a-treasure": "{card} is not a treasure.",
    "not-an-answer": "{answer} is not one of: {answers}.",
    "not-equipment": "{card} is not equipment.",
    "not-equipped": "{seat} has not equipped {card}.",
    "not-fighting": "{who} is not in a fight.",
    "not-held": "{seat} does not have {card}, or not so many.",
    "not-in-hand": "{card} is not in {seat}'s hand.",
    "not-leading": "It is for {seat} to roll and resolve.",
    "not-loot": "{card} is not one of the treasures just won.",
    "not-lowest": "Charity goes to another player of the lowest level, and {seat} is not one.",
    "not-on-map": "{who} is not on the map.",
    "not-playing": "{seat} is not playing.",
    "not-your-turn": "It is {seat}'s turn.",
    "only": "{card} can be used only by this race or class: {only}.",
    "only-after-roll": "{card} can be played only while a fight's dice lie rolled.",
    "only-before-roll": "{card} can be played only in a fight, before the dice.",
    "only-fighter-asks": "Only the fighter, while in the fight, can ask for help.",
    "only-in-fight": "{card} can be played only during a fight.",
    "only-on-self": "It works only on its own player.",
    "only-outside-fight": "{card} cannot be played during a fight.",
    "only-own-turn": "{card} can be played only in its player's own turn.",
    "out-of-range": "The value must be from {least} to {most}.",
    "owed-to-another": "That would leave too little for what another helper is owed.",
    "power-used": "{seat} has used up that power for this turn.",
    "searched": "{room} has already been searched this turn.",
    "too-big": "Another big weapon, {card}, costs Move that is already spent.",
    "too-far": "{seat} is too far from the fight's room.",
    "too-little-move": "That link costs {cost} Move, with {left} left.",
    "too-poor": "That takes {price} gold, and there is only {gold}.",
    "used-in-fight": "{card} has already been used in this fight.",
    "used-in-turn": "{card} has already been used in this turn.",
    "wall": "A wall cannot be crossed.",
    "wrong-answer": "The open choice is answered with: {verbs}.",
    "only-if": "{card} can be used only if {condition}.",
    "only-when-cursed": "{card} is played only in answer to a curse, when its holder is asked.",
    "only-when-caught": "{card} is played only in answer to a failed escape, when its holder is asked.",
    "not-on-offer": "{answer} is not one of the answers on offer.",
    "not-their-use": "No card that concerns {seat} offers {use}.",
    "use-spent-in-fight": "{use} has been used as often as it may be in this fight.",
    "use-spent-in-turn": "{use} has been used as often as it may be in this turn.",
    "use-own-turn": "{use} can be used only in its user's own turn.",
    "use-fight": "{use} can be used only during a fight.",
    "use-no-fight": "{use} cannot be used during a fight.",
    "use-before-roll": "{use} can be used only in a fight, before the dice.",
    "use-after-roll": "{use} can be used only while a fight's dice lie rolled.",
    "use-if": "{use} can be used only if {condition}.",
    "cannot-pay": "{seat} lacks what {use} costs, or would die of paying it.",
    "no-such-power": "{seat} has no class {card} with a power.",
    "which-power": "Say which class's power: {answers}.",
    "cannot-help": "{seat} cannot give help.",
    "no-belt": "These rules have no belt.",
    "no-backpack": "These rules have no backpack.",
    "backpack-full": "The backpack holds no more than {most}.",
    "not-stowed": "{card} is in neither {seat}'s backpack nor their belt.",
    "nothing-to-undo": "There is no action to take back.",
    "chance-seen": (
        "A die or a draw from the seed has been seen since. `--reroll` takes it back and changes the "
        "seed, so that nobody gains by peeking."
    ),
    "other-kind": "{card} is already a definition of another kind. Give the new one its own ID.",
    "costs-more-move": "That costs {cost} Move, with {left} left.",
    "searches-spent": "{room} cannot be searched any more this turn: the limit is {most}.",
    "levels-bought": "No more levels can be bought this turn: the limit is {most}.",
    "trade-with-self": "A trade is with another player.",
    "no-promises": "Nothing is shared after a fight here, so nothing can be promised.",
    "slot-full": "The slot for {card} holds no more than {most}. Unequip one first.",
    "not-its-time": "{card} cannot be played now. `mq cards` says when it can.",
    "use-not-now": "{use} cannot be used now. `mq cards` says when it can.",
    "not-on-self": "It works only on another player's die.",
    "monster-here": "Not while {who} is in the room. `provoke` starts a fight with it.",
    "off-turn": "{card} can be played only on its player's own turn, or while they are in the fight.",
    "banned": "{card} cannot be played, used or put on now, because of {other}.",
    "immune": "{card} cannot be aimed at {who}, because of {other}.",
    "safe-room": "No monster appears in {room}.",
    "use-spent-on": "{use} has already been used on {who} as often as it can be.",
}
