# Words that the rule search takes for one another, in any inflection. `filler` is what it passes over.
MESSAGES = {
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
    "fail": "fail|failure|unsuccessful|botch|miss",
    "death": (
        "die|dead|death|dying|get killed|got killed|am killed|perish|knocked out|eliminated"
        "|game over for me"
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
