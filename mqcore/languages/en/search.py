"""What the rule search knows of people's questions."""

# Answers to the questions in `scenarios/disputes/`. One that ends in `-rulebook` differs from `weber`'s.
ANSWER = {
    "adding-to-a-finished-fight": "No. That fight is over, and a summoned monster starts a new one.",
    "answering-a-card": "No. A card resolves fully before the next is played.",
    "beat-one-run-from-the-other": "No. All the monsters in the room fight as one.",
    "card-from-the-monster-die": "No.",
    "card-from-the-monster-die-rulebook": "Yes, an ability card, each time.",
    "colour-that-nobody-plays": "The active player chooses.",
    "dropping-instead-of-giving": (
        "Yes, card by card. We could not confirm what the published rulebook says of this."
    ),
    "help-after-the-dice": "Not until the next round.",
    "help-after-the-dice-rulebook": "No. After a lost round you can only flee.",
    "helper-rolls": "Yes.",
    "helper-rolls-rulebook": "No. Helpers add their strength without dice.",
    "losing-to-the-boss": "1 Health a round.",
    "losing-to-the-boss-rulebook": "1 Health and a level.",
    "monster-in-the-entrance": "Yes, and it joins the Boss.",
    "monster-in-the-entrance-rulebook": "No. It goes straight through, or stays out.",
    "monster-walks-in": "No. You fight at your turn's start, if it is still there.",
    "monster-walks-in-rulebook": "No, at your turn's start. If it is on your base, it cannot leave first.",
    "move-for-fighting": "No. The turn goes on with the Move that you had left.",
    "no-longer-that-race": "It stays on the table and gives nothing.",
    "potion-from-afar": "Anywhere.",
    "potion-from-afar-rulebook": "In the same room or an adjacent one.",
    "running-before-the-dice": "Yes to both. Each of you rolls separately.",
    "running-before-the-dice-rulebook": "No. You flee only after losing the round, and then everyone must.",
    "the-opening-story": "Yes, by beating it and the Boss in one fight. Level-10 helpers win with you.",
    "the-opening-story-rulebook": "Yes. It cannot stop in the Entrance, so the Boss fights alone.",
}

# How players ask about each rule, for the rule search. A rule without an entry is found by its text.
ASKED = {
    "setup.players": (
        "how many players|number of players|play solo or with five|player count|who goes first"
        "|can we play with 2 3 4 5 or 6 players"
    ),
    "setup.start": (
        "how to set up the game|what do we start with|starting hand|starting gold and cards"
        "|where do we start|search in the entrance|how many cards are dealt"
    ),
    "setup.level": "what level do I start at",
    "setup.health": "how much health do I have|starting health",
    "setup.moves": "how many moves per turn|how many move points do I have|how far can I move in a turn",
    "setup.gold": "how much gold do I start with",
    "setup.abilities": "how many cards do I start with|how many ability cards are dealt",
    "setup.treasures": "how many treasure cards do I start with",
    "turn.order": (
        "turn order|whose turn is next|when is the monster turn|sequence of play|phases of a turn"
        "|when do monsters move"
    ),
    "turn.draw": (
        "when do I draw a card|draw at the start of my turn|how many cards do I draw each turn"
        "|how do I get ability cards"
    ),
    "turn.moves": (
        "what can I do on my turn|do I have to use all my moves|end my turn early|out of move points"
        "|keep moving after a fight|do unused moves carry over|what actions can I take"
    ),
    "turn.charity": (
        "hand limit|hand size|how many cards can I hold|too many cards in hand|discard down to five"
        "|give cards to the lowest level player|charity|6 7 or 8 cards in hand|more than 5 cards"
    ),
    "turn.floor": (
        "pick up items from the floor|dropped items|take what is on the ground|where do dropped cards go"
    ),
    "turn.waiting": (
        "respond to a card|interrupt or counter a card|act out of turn|free actions|who has priority"
    ),
    "move.cost": (
        "how much does it cost to move|how do I move|go through a locked door|secret or hidden door"
        "|movement cost of doors"
    ),
    "move.wall": "move through a wall|what counts as adjacent|diagonal|blocked",
    "explore.room": (
        "how to explore|placing a new room|how are doors placed|no rooms left|rotate a tile"
        "|can players wrap round the map"
    ),
    "explore.reward": (
        "what happens when I enter a new room|do I draw a card for exploring"
        "|is there always a monster in a new room"
    ),
    "room.enter": "room effects|when does a room's text apply|special rooms|trap",
    "deal.room": (
        "how do I sell items|where can I buy things|shop|sell for gold|trade in a room with a monster"
        "|what is gold for|buy levels or cards in a room"
    ),
    "deal.no-trade": (
        "trade with other players|give another player an item|give gold to someone"
        "|swap cards with another player|sell to another player|bribe"
    ),
    "search.roll": (
        "how to search|what does searching cost|search with a monster in the room|when can I search"
        "|how to get gold"
    ),
    "search.once": "search the same room again|how many times can I search",
    "search.table": (
        "search results|what do I find when I search|search roll chart|rolled a number searching"
        "|searching finds a monster|what do I get for a search roll of 2 3 4 5 6"
    ),
    "search.ransacked": "ransacked|search a ransacked room|ransacked or looted difference",
    "search.looted": "looted out|nothing left to search",
    "fight.start": (
        "when do I have to fight|must I fight a monster in my room|walk into a room with a monster"
        "|sneak past a monster|does fighting cost move|start my turn with a monster|do I have to fight"
    ),
    "fight.provoke": (
        "start a fight on purpose|pick a fight in an empty room|look for trouble|summon a monster to fight"
        "|farm monsters"
    ),
    "fight.strength": (
        "how does combat work|how to calculate strength|how many dice do I roll in a fight"
        "|who rolls for the monster|monster strength|do equipment and level add to my strength"
    ),
    "fight.together": (
        "two monsters in the same room|fight multiple monsters|fight one monster at a time|do monsters add up"
    ),
    "fight.compare": (
        "tie|who wins a tie|tie with the monster|how do I win a fight|do I need to beat or match"
    ),
    "fight.loss": (
        "lose a fight|how much health do I lose|the monster beats me|does the helper take damage"
        "|can't beat the monster"
    ),
    "fight.rounds": (
        "how many rounds does a fight last|fight again after losing|play cards after the dice are rolled"
        "|order of a combat round|keep fighting"
    ),
    "fight.lasting": (
        "how long does a boost last|does a monster keep its enhancers|is a bonus permanent|after the fight"
        "|do cards played on a monster stay on it after I flee|does a bonus count in the next fight"
    ),
    "fight.locked": (
        "what can't I do during a fight|leave or search during a fight|buy a level during a fight"
    ),
    "fight.reward": (
        "what do I get for killing a monster|how do I level up|how many treasures for a kill"
        "|levels for a kill|after winning a fight"
    ),
    "flee.roll": (
        "how to flee|what do I roll to flee|when can I flee|where do I flee to|flee before fighting"
        "|does fleeing cost move|does the helper flee separately|is 5 or 6 needed to flee"
    ),
    "flee.fail": (
        "fail to flee|bad stuff|can't flee|caught by the monster|try to flee again|don't escape"
        "|did not get away|could not flee|health for a failed flight"
    ),
    "help.range": (
        "who can help me|how near must a helper be|help from another room|does the helper move to my room"
    ),
    "help.ask": (
        "how to ask for help|can someone join my fight|refuse to help|ask for help after rolling"
        "|offer a reward for help|can others help me"
    ),
    "help.dice": "does the helper roll dice|how does a helper add strength",
    "help.levels": "does the helper level up|does a helper get a level|what does the helper get",
    "help.share": (
        "share the treasure|who gets the treasure|does the helper get treasure|break a promise|pay the helper"
    ),
    "help.alone": (
        "the fighter flees and the helper stays|helper left alone|the fighter dies and the helper fights on"
    ),
    "help.max": "how many helpers|two helpers|more than one helper|can everyone help",
    "monster.appear": "when do monsters appear|where do monsters come from|draw a monster card",
    "monster.base": (
        "monster base colour|whose monster is it|who owns a monster"
        "|the monster die shows a colour nobody plays|what is the monster die for|rolled orange or purple"
    ),
    "monster.limit": "how many monsters can there be|monster limit|run out of bases",
    "monster.fine": (
        "my monster is killed|lose 200 gold|kill my own monster|a monster of my colour dies|why do I pay gold"
    ),
    "monster.die-card": "draw a card when the monster die shows my colour",
    "roam.refill": (
        "house rule|weber's rule|fewer monsters than players|no monsters on the map|add a new monster"
    ),
    "roam.follow": (
        "how do monsters move|monster turn|what are the coloured arrows|monster movement"
        "|monsters through doors and walls|how far do monsters move|which way"
    ),
    "roam.stop": (
        "a monster moves into my room|do monsters stop at players|does a monster attack on the monster turn"
        "|monster passes through my room"
    ),
    "roam.stay": "does a monster leave my room|will the monster stay or move away|does it chase me",
    "roam.loop": "arrows form a loop|monster comes back to where it began",
    "roam.wrap": "monster reaches the edge of the map|wrap around|arrow points at no room",
    "roam.fast": "fast monster|green foot symbol|quick speed",
    "roam.slow": "slow monster|red foot symbol|speed",
    "roam.entrance": "can monsters enter the entrance|is the entrance safe|monster blocks the entrance",
    "cards.timing": (
        "when can I play a card|play cards on another player's turn|when can I play a curse"
        "|interfere in someone else's fight|use an item during a fight|help the monster"
    ),
    "cards.target": "who can I play a card on|curse myself|play a card on a monster|valid target",
    "cards.secret": (
        "see other players' cards|is my hand secret|is gold public|look through the discards"
        "|hidden information"
    ),
    "cards.equip": (
        "when can I equip|swap equipment|swap equipment during a fight|how to equip an item"
        "|does equipping cost move"
    ),
    "cards.slots": (
        "how many weapons can I hold|two weapons|two-handed weapon and shield"
        "|wear two helmets hats or boots|equipment slots|how many items can I wear|accessories"
        "|how many hands"
    ),
    "cards.big": "big items|how many big weapons|second big item",
    "cards.reuse": "use an item again|is an item discarded after use|single use|usable once only",
    "cards.identity": "change race or class|two classes|how do I get a class|play a race card",
    "cards.reshuffle": (
        "the deck runs out|no cards left to draw|reshuffle the discards"
        "|treasure cards or ability cards run out"
    ),
    "cards.range": "how far can I throw a potion|use an item from another room",
    "cards.only": "item for one class only|use an item of another race|keep an item after changing class",
    "cards.lasting": "how long does a curse last|remove a curse|is a curse permanent",
    "power.roll": "how do powers work|how to use my class power|what do I roll for a power|d10",
    "power.die": "roll a d8 d12 or d20 for powers",
    "power.once": "how many times can I use a power|try a power again after failing",
    "level.buy": (
        "buy a level|level up with gold|1000 gold for a level|sell items to level up"
        "|how much does a level cost|other ways to level up|what is gold for"
    ),
    "level.ten": "how to reach level 10|buy level 10|level 10 with a card|from 9 to 10",
    "level.range": "go below level 1|highest level|above level 10|minimum level|lose a level at level 1",
    "health.limit": "maximum health|how to heal|heal above the limit",
    "death.health": "how do I die|health runs out|zero health|death|how to heal",
    "death.all": "everyone dies|can the monsters win|can we all lose|total party kill",
    "death.return": (
        "what happens when I die|what do I lose when I die|respawn|am I out of the game when dead"
        "|keep items after death|lose a level on death|keep class after death|where do I go after dying"
    ),
    "death.gold": "how much gold after dying",
    "death.abilities": "ability cards drawn at death",
    "death.treasures": "treasure cards drawn at death",
    "boss.appear": (
        "when does the boss appear|what to do at level 10|where is the boss|return to the entrance"
        "|how do I get to the boss"
    ),
    "boss.fight": (
        "how to fight the boss|play cards on the boss|boss with another monster|help against the boss"
    ),
    "boss.win": (
        "how to win|goal of the game|objective|when does the game end|win together|win condition"
        "|does level 10 win|does the helper win too"
    ),
    "boss.leave": "flee from the boss|does the boss stay|try the boss again",
    "boss.penalty": "lose to the boss|can't beat the boss",
    "boss.level": "what level is the boss|how strong is the boss|level 20",
    "deal.sale": "how much do I get for selling an item|sell for full price or half",
    "fight.items": "a monster that ignores items|items are no use against it|fight with level only",
    "fight.levels": (
        "a monster that ignores levels|my level does not count against it|fight with bonuses only"
    ),
    "flee.result": (
        "flee automatically|a monster that cannot be fled from|will not pursue low levels|no escape"
    ),
    "help.give": "a card that forbids helping|not allowed to help others",
    "roam.still": "a monster that never moves|stationary monster|stays put",
    "roam.hunt": "a monster that hunts|chases the nearest player|monster follows me",
    "cards.races": "half-breed|two races|more than one race",
    "cards.classes": "multiclass|two classes|a card gives me a second class",
    "cards.spares": "backpack|carry spare equipment|do unequipped items count toward my hand",
    "cards.belt": "belt|stow an item|put a potion on the table for later",
    "cards.tags": "keywords such as undead or fire|gender|what counts as undead|male or female only",
    "cards.condition": (
        "bonus against a race or class|+3 against wizards|does my helper's race give the monster its bonus"
    ),
    "cards.effects": "in what order do effects happen|a card with several effects",
    "cards.lose": "who picks the item that I lose|which item do I lose|nothing to lose",
    "cards.steal": "steal from another player|thief|take a card from someone's hand|steal gold",
    "cards.trigger": "order of triggered effects|two effects at the same time which goes first",
    "cards.drawn": "draw a trap|a card that acts when drawn|must I show a card that I draw",
    "cards.answer": (
        "cancel or block a curse|play a card in response to a curse|play a card after being caught"
    ),
    "cards.use": "activated ability on a card|discard cards for a bonus|bribe a monster",
    "cards.cost": "cannot pay for an ability|pay with my last health",
    "cards.options": (
        "two cards contradict each other|which card takes priority|does a card override the rules"
    ),
    "cards.house": "add our own house rules|variants|write a house rule",
    "cards.loop": "endless combo of cards|cards keep triggering each other",
    "table.set": (
        "overrule the engine|correct a value by hand|fix a mistake|the table agrees to allow it"
        "|wrong level or gold recorded"
    ),
    "table.undo": "undo|take back a move|played the wrong card|undo after rolling|go back a step",
    "table.real": "keep score for a physical game|use real dice|type in my own rolls|play with my own box",
    "table.define": (
        "add a new card mid game|my card is not in the pack|a card is missing|correct a card's numbers"
    ),
    "cards.unknown": (
        "face down cards|I don't know what they drew|question mark in a hand|a card nobody has seen"
    ),
}

# Words that the rule search takes for one another, in any inflection. `filler` is what it passes over.
SYNONYM = {
    "filler": (
        "a|an|the|i|me|my|we|us|our|you|your|it|its|is|are|am|was|were|be|been|do|does|did|can|could|may"
        "|might|should|would|will|must|what|how|which|who|why|if|of|to|in|on|at|for|with|and|or|but|so|that"
        "|this|there|they|their|them|he|she|his|her|have|has|had|get|got|happen|work|mean|allowed|possible"
        "|ok|okay|please|just|about|s|t|m|ll|ve|re|d|whats|im|rule|really|actually|exactly|thing|then|as|by"
        "|from|need|supposed|able|any|some|also|explain|too|enough|still|anyway|like|um|hey|guys|tell|know"
        "|want|wanna|gonna"
    ),
    "win": "win|won|winner|victory|victorious",
    "lose": "lose|lost|loss|loser",
    "forfeit": "cost me|deduct|penalty|punishment|fine|forfeit",
    "fail": "fail|failure|unsuccessful|botch|miss|didn't|did not|couldn't|could not",
    "death": (
        "die|dead|death|dying|get killed|got killed|am killed|perish|knocked out|eliminated|game over for me"
    ),
    "revive": "respawn|revive|resurrect|come back|reborn|back to life",
    "kill": "kill|slay|slain|defeat|beat|beaten",
    "fight": "fight|fought|combat|battle|attack|encounter",
    "flee": "flee|fled|run|ran|run away|ran away|escape|get away|got away|retreat|bail|runaway",
    "help": "help|helper|assist|assistance|ally|aid|team up|teammate|partner|buddy|backup|cooperate|gang up",
    "monster": "monster|mob|enemy|creature|beast",
    "boss": "boss|final boss|final monster|last monster|big bad|final fight|final battle",
    "player": "player|munchkin|people|person|character|hero",
    "other": "other|another|someone|somebody|else|friend|opponent|rival|each other|anyone|anybody",
    "all": "everyone|everybody|all",
    "level": "level|lvl|lv",
    "level-up": "level up|go up a level|gain a level|gain levels|get a level|get levels|levelup|go up",
    "level-down": "lose a level|lose levels|go down a level|drop a level",
    "ten": "10|ten|tenth|max level|last level|final level|top level|winning level",
    "health": "health|hp|hit points|life|lives|heart|wound|damage|hurt",
    "heal": "heal|recover|restore|regain|cure|regenerate",
    "gold": "gold|money|coin|cash|gp|gold pieces",
    "move": "move|movement|walk|go|went|travel|step|wander|roam",
    "move-points": "move points|movement points|action points|move tokens|actions",
    "card": "card",
    "ability": "ability card|dxm|deus ex munchkin|door card",
    "treasure": "treasure|loot|spoils|booty",
    "item": "item|stuff|potion|consumable|one shot",
    "gear": (
        "equipment|gear|equip|wear|wore|worn|put on|wield|unequip|take off|armor|armour|weapon|sword|shield"
        "|helmet|hat|boots|shoes|footgear|headgear|axe|bow"
    ),
    "swap": "swap|switch|change|replace|exchange",
    "trade": "trade|barter|lend|borrow",
    "give": "give|gave|given|gift|donate|hand over|pass",
    "buy": "buy|bought|purchase|pay|paid|spend|spent",
    "sell": "sell|sold|sale|shop|store|merchant|market|deal",
    "cost": "cost|price",
    "draw": "draw|drew|drawn",
    "discard": "discard|drop|throw away|dump|get rid of",
    "play": "play|use|cast|activate|throw",
    "dice": "dice|roll|a die|the die|d6|reroll",
    "search": "search|rummage|scavenge|loot a room|loot the room",
    "explore": "explore|exploration|new room|unexplored|discover|new tile|unknown|reveal",
    "room": "room|tile",
    "map": "map|board|dungeon",
    "entrance": "entrance|exit|start room|starting room|start tile|starting tile",
    "purpose": "purpose|good for|point of",
    "must": "have to|mandatory|forced|optional|skip|avoid",
    "wall": "wall",
    "link": "link|door|passage|corridor|hallway|doorway",
    "near": (
        "adjacent|next door|next room|nearby|near|close|neighbouring|neighboring|next to|far|distance|range"
    ),
    "start": "start|begin|beginning|initial|setup|set up|opening",
    "end": "end|finish|over",
    "turn": "turn",
    "tie": "tie|tied|equal|same number|same total|same score|same strength|a draw|even",
    "strength": "strength|combat power|attack power|total|score|strong|bonus|modifier",
    "limit": "limit|max|maximum|most|cap|at most|up to",
    "many": "how many|how much|number of|amount",
    "exceed": "too many|more than|excess|extra|exceed|above|beyond|over the limit",
    "again": (
        "again|twice|repeat|multiple times|more than once|second time|how often|how many times|times|once"
    ),
    "two": "two|2|both|second|multiple|several|dual",
    "together": "together|same time|at once|simultaneously|jointly|combined",
    "power": "power|class ability|special ability|skill|d10",
    "class": "class|job|profession|race|species|elf|elves|dwarf|halfling|wizard|warrior|thief|cleric",
    "curse": "curse|hex|debuff",
    "boost": "boost|buff|enhancer|enhance|power up",
    "base": "base|stand",
    "colour": "colour|color",
    "hand": "hand|hold|held",
    "deck": "deck|pile",
    "exhausted": "run out|ran out|empty|exhausted|none left|used up|out of|no more|depleted",
    "appear": "appear|spawn|show up|summon|come out",
    "share": "share|split|divide",
    "reward": "reward|prize|earn|gain|benefit",
    "stop": "stop|halt|stay|remain",
    "when": "when",
    "during": "during|mid|middle|while",
    "count": "calculate|work out|add up|compute|figure out|count",
    "see": "see|look|show|peek|visible|public|secret|private",
    "big": "big|large|heavy|huge|bulky",
    "edge": "edge|border|other side|other end|off the map|off the board|dead end",
    "loop": "loop|circle|cycle|circular|forever|infinite",
    "undo": "undo|take back|took back|rewind|mistake|misclick",
}
