"""How the rules' text changes with each option."""

AMENDMENTS = {
    "setup.level": [("setup.level", "從 1 級", "從 {value} 級"), ("setup.start", "從 1 級", "從 {value} 級")],
    "setup.health": [
        ("setup.health", "4 點血量", "{value} 點血量"),
        ("setup.start", "4 點血量", "{value} 點血量"),
    ],
    "setup.moves": [
        ("setup.moves", "3 點行動點", "{value} 點行動點"),
        ("setup.start", "3 點行動點", "{value} 點行動點"),
    ],
    "setup.gold": [("setup.gold", "300 金幣", "{value} 金幣"), ("setup.start", "300 金幣", "{value} 金幣")],
    "setup.abilities": [
        ("setup.abilities", "3 張能力卡", "{value} 張能力卡"),
        ("setup.start", "3 張能力卡", "{value} 張能力卡"),
    ],
    "setup.treasures": [
        ("setup.treasures", "3 張寶藏", "{value} 張寶藏"),
        ("setup.start", "3 張寶藏", "{value} 張寶藏"),
    ],
    "turn.charity": [
        ("turn.charity", "超過 5 張", "超過 {value} 張"),
        ("turn.charity", "剩 5 張", "剩 {value} 張"),
    ],
    "deal.sale": [
        ("deal.sale", "", "賣出物品可以拿到價值的 {value}%，無條件捨去。"),
        ("deal.room", "它的全額價值", "它價值的 {value}%"),
    ],
    "search.ransacked=1": [("search.ransacked", "", "第一次得到「搜刮完畢」的結果，房間就變成洗劫一空。")],
    "search.ransacked": [("search.ransacked", "第二次得到", "第 {value} 次得到")],
    "fight.compare=at-least": [("fight.compare", "", "小白的總戰力比較高就算贏，平手也算贏。")],
    "fight.loss=0": [
        ("fight.loss", "", "輸掉一輪不失去血量。"),
        ("boss.penalty", "只扣血量，", "不扣血量，"),
    ],
    "fight.loss": [
        ("fight.loss", "失去 1 點", "失去 {value} 點"),
        ("fight.loss", "每人 1 點", "每人 {value} 點"),
    ],
    "fight.rounds=one": [
        (
            "fight.rounds",
            "每一輪擲骰之前都可以逃跑，打輸之後也可以再打。遊戲等的是主戰者；",
            "一場戰鬥只打一輪。擲骰之前不能逃跑；打輸之後，每名生還者都必須依加入順序逃跑。在那之前，遊戲等的是主戰者；",
        ),
        (
            "fight.rounds",
            "一輪接著一輪，直到戰鬥中沒有怪物或沒有小白為止。",
            "沒有怪物留下就不必逃。沒有相鄰的房間時，再打新的一輪。",
        ),
        ("flee.roll", "戰鬥中的小白可以", "打輸一輪之後，小白必須"),
        (
            "flee.roll",
            "戰鬥中的任何小白，不論遊戲是否在等他，都可以在一輪擲骰之前指定",
            "擲骰之前不能逃。生還者依加入順序，各自指定",
        ),
        (
            "flee.fail",
            "",
            "逃跑失敗要承受每隻怪物的惡果，但不另外扣血量。全部結束後才檢查一次死亡。撐過惡果的小白照樣離開。",
        ),
        ("help.alone", "可能逃走了，幫手卻還在打", "可能已經脫離戰鬥，幫手卻還在"),
    ],
    "fight.items=false": [
        ("fight.items", "", "小白的物品不加進戰力。"),
        ("fight.strength", "骰子、裝備和卡片", "骰子和卡片"),
    ],
    "fight.items": [
        ("fight.items", "", "小白的物品只有{value}加進戰力。"),
        ("fight.strength", "、裝備和", "、{value}（其他物品不算）和"),
    ],
    "fight.levels=false": [
        ("fight.levels", "", "小白的等級不加進戰力。"),
        ("fight.strength", "小白的戰力是等級、", "小白的等級不算，戰力是"),
    ],
    "flee.result=always": [
        ("flee.result", "", "逃跑一定成功，不必擲骰。"),
        (
            "flee.roll",
            "擲一顆六面骰逃跑，擲出 5 或 6 就成功。主戰者和幫手各擲各的。",
            "逃跑，不必擲骰就一定成功。",
        ),
    ],
    "flee.result=never": [
        ("flee.result", "", "逃跑一定失敗，不擲骰。"),
        (
            "flee.roll",
            "擲一顆六面骰逃跑，擲出 5 或 6 就成功。主戰者和幫手各擲各的。",
            "嘗試逃跑，但不擲骰，一定失敗。",
        ),
    ],
    "flee.result": [("flee.roll", "修正值照加。", ""), ("flee.roll", "不論幾隻怪物都只擲一次。", "")],
    "flee.roll": [("flee.roll", "擲出 5 或 6 就", "擲出 {value} 以上就")],
    "help.dice=one": [
        ("help.dice", "", "幫手的戰力加進主戰者的戰力，但幫手不擲骰：整方只有主戰者的骰子。"),
        ("fight.strength", "各擲一顆六面骰，", "各擲一顆六面骰（幫手不擲），"),
    ],
    "help.max=0": [("help.max", "", "戰鬥不能有幫手。"), ("help.ask", "", "主戰者不能找人幫忙。")],
    "help.max": [
        ("help.max", "", "一場戰鬥同時最多有 {value} 名幫手。"),
        ("help.ask", "人數不限", "最多 {value} 人"),
    ],
    "help.give=false": [
        ("help.give", "", "小白不能被找去幫忙。"),
        ("help.ask", "主戰者可以找人幫忙。", "主戰者不能找被禁止幫忙的人。"),
    ],
    "monster.fine": [("monster.fine", "200 金幣", "{value} 金幣")],
    "monster.die-card=true": [
        ("monster.die-card", "", "怪物骰每次擲出有人使用的顏色，那位玩家就抽一張能力卡。")
    ],
    "roam.refill=false": [("roam.refill", "", "不論怪物多少，怪物回合都不補怪物。")],
    "roam.stay=with-owner": [
        ("roam.stay", "", "怪物不會離開底座主人所在的房間。和其他小白同房時照常移動。"),
        ("roam.follow", "每隻怪物都沿著", "除了和底座主人同房的以外，每隻怪物都沿著"),
    ],
    "roam.wrap=false": [
        ("roam.wrap", "", "怪物走到房間的盡頭就停下，不會從地圖的另一端出來。"),
        ("roam.follow", "箭頭指著牆，", "箭頭指著牆或未探索的格子，"),
    ],
    "roam.entrance=pass": [
        (
            "roam.entrance",
            "",
            "不管誰站在入口，怪物都直接穿過去到後面的房間，算作一步；後面的房間還沒探索的話，牠就不進入口。只有魔王能在入口出現。",
        ),
        ("roam.stop", "的房間就停下。", "的房間就停下，入口除外。"),
        ("roam.slow", "遲緩的怪物最多走一個房間", "遲緩的怪物最多走一個房間，入口不算在內"),
    ],
    "cards.range=adjacent": [
        ("cards.range", "", "要對戰鬥使用物品，必須在同一個或相鄰的房間。能力卡不受距離限制。"),
        ("cards.timing", "距離不限。", "對戰鬥使用物品，必須在同一個或相鄰的房間。"),
    ],
    "cards.big=0": [("cards.big", "第一件大型武器沒有代價，之後每多裝備一件", "每裝備一件大型武器就")],
    "cards.big": [("cards.big", "第一件大型武器", "前 {value} 件大型武器")],
    "cards.races": [
        ("cards.races", "", "每名小白可以有 {value} 個種族。超過時，由玩家選擇棄掉哪張舊的。"),
        ("cards.identity", "種族限一張", "種族最多 {value} 張"),
        ("cards.identity", "打新的就要棄掉舊的", "超過上限才要棄掉舊的"),
        ("cards.identity", "，除非更改了 cards.races 或 cards.classes", ""),
    ],
    "cards.classes": [
        ("cards.classes", "", "每名小白可以有 {value} 個職業。超過時，由玩家選擇棄掉哪張舊的。"),
        ("cards.identity", "職業限一張", "職業最多 {value} 張"),
        ("cards.identity", "打新的就要棄掉舊的", "超過上限才要棄掉舊的"),
        ("cards.identity", "，除非更改了 cards.races 或 cards.classes", ""),
    ],
    "cards.spares": [
        (
            "cards.spares",
            "",
            "背包裡最多可以正面朝上放 {value} 件備用裝備，不計入手牌上限。`stow` 和 `unstow` 是自由行動，限制和裝備相同。備用裝備沒有效果，但可以裝備、賣出，或當作物品失去。",
        ),
        ("cards.slots", "換下來的回到手牌", "換下來的放進背包，放不下才回到手牌"),
        ("cards.equip", "和手牌交換", "和手牌、背包交換"),
        ("deal.room", "手上或場上的物品", "自己的物品"),
        ("level.buy", "手上或場上的都可以", "放在哪裡的都可以"),
    ],
    "cards.belt=true": [
        (
            "cards.belt",
            "",
            "用來打出的物品不限數量，都可以正面朝上放在腰帶，不計入手牌上限。`stow` 和 `unstow` 是自由行動。腰帶上的物品可以打出、賣出，或當作物品失去。",
        ),
        ("deal.room", "手上或場上的物品", "自己的物品"),
        ("level.buy", "手上或場上的都可以", "放在哪裡的都可以"),
    ],
    "cards.answer=all": [
        (
            "cards.answer",
            "持有對應的牌的小白會被問一次：對自己打出",
            "有任何手牌的小白會被問一次：對自己打出對應的牌",
        ),
        ("cards.answer", "，但「被問到」本身就會露出馬腳", "，被問到也不透露任何事"),
    ],
    "power.roll=at-most": [("power.roll", "比玩家的等級小才會", "不超過玩家的等級就會")],
    "level.buy": [("level.buy", "價值 1,000", "價值 {value}")],
    "death.gold": [("death.gold", "200 金幣", "{value} 金幣"), ("death.return", "200 金幣", "{value} 金幣")],
    "boss.penalty": [
        ("boss.penalty", "不降級", "主戰者降 {value} 級"),
        ("boss.penalty", "只扣血量", "要扣血量"),
    ],
    "boss.level": [
        ("boss.level", "20 級", "{value} 級"),
        ("boss.appear", "當成 20 級", "當成 {value} 級"),
        ("boss.appear", "的 20 級", "的 {value} 級"),
    ],
}
