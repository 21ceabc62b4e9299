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
    "flee.bad-stuff=false": [
        ("flee.bad-stuff", "", "被抓到的小白不必承受惡果。"),
        ("flee.fail", "要承受怪物的惡果，另外再", "不必承受惡果，"),
        ("flee.fail", "先承受每隻抓到他的怪物的惡果，再扣那 1 點血量，", ""),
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
        ("flee.fail", "要承受怪物的惡果，另外再", "要承受每隻抓到他的怪物的惡果，但"),
        ("flee.fail", "失去 1 點血量", "不另外扣血量"),
        ("flee.fail", "先承受每隻抓到他的怪物的惡果，再扣那 1 點血量，", ""),
        ("flee.fail", "小白仍留在戰鬥中，可以馬上再試。", "活下來的小白照樣離開。"),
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
    "cards.slots": [
        ("cards.slots", "各一件", "各 {value} 件"),
        ("cards.slots", "頭、身體或腳已有裝備時，換下來的回到手牌", "頭、身體或腳的部位滿了就不能再裝備"),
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
    "turn.draw=0": [("turn.draw", "", "回合開始時不抽牌。")],
    "turn.draw": [("turn.draw", "抽一張", "抽 {value} 張")],
    "move.passage": [
        ("move.passage", "1 點", "{value} 點"),
        ("move.cost", "走道 1 點", "走道 {value} 點"),
        ("move.cost", "上面標示的", ""),
    ],
    "move.door": [
        ("move.door", "1 點", "{value} 點"),
        ("move.cost", "、門 1 點", "、門 {value} 點"),
        ("move.cost", "上面標示的", ""),
    ],
    "move.locked": [
        ("move.locked", "3 點", "{value} 點"),
        ("move.cost", "上鎖的門 3 點", "上鎖的門 {value} 點"),
        ("move.cost", "上面標示的", ""),
    ],
    "move.hidden": [
        ("move.hidden", "3 點", "{value} 點"),
        ("move.cost", "暗門 3 點", "暗門 {value} 點"),
        ("move.cost", "上面標示的", ""),
    ],
    "explore.reward=0": [("explore.reward", "抽一張能力卡", "不抽牌")],
    "explore.reward": [("explore.reward", "抽一張能力卡", "抽 {value} 張能力卡")],
    "explore.monsters=0": [
        ("explore.monsters", "每個新房間都要抽一隻", "新房間不抽"),
        ("explore.reward", "出現一隻怪物，雙方開戰", "不會出現怪物"),
        ("monster.appear", "探索、", ""),
    ],
    "explore.monsters": [
        ("explore.monsters", "抽一隻", "抽 {value} 隻"),
        ("explore.reward", "出現一隻", "出現 {value} 隻"),
    ],
    "deal.trade=true": [
        (
            "deal.trade",
            "",
            "只要沒有戰鬥，任何人都能用 `give` 把手牌、用 `pay` 把金幣交給其他玩家，算自由行動。對方沒有義務回報。",
        ),
        ("deal.no-trade", "", "沒有戰鬥時，玩家可以照 deal.trade 彼此交易。"),
        ("turn.waiting", "收起、取出。", "收起、取出；沒有戰鬥時還能送牌和付錢。"),
        ("fight.locked", "販賣、", "販賣、送牌、付錢、"),
    ],
    "search.cost=0": [("search.cost", "一次要 1 點", "不花"), ("search.roll", "花 1 點", "不花")],
    "search.cost": [("search.cost", "1 點", "{value} 點"), ("search.roll", "花 1 點", "花 {value} 點")],
    "search.times=0": [
        ("search.times", "", "任何房間都不能搜索。"),
        ("search.once", "", "任何房間都不能搜索。"),
        ("search.roll", "", "任何房間都不能搜索。"),
    ],
    "search.times": [
        ("search.times", "搜索一次", "搜索 {value} 次"),
        ("search.once", "搜索一次", "搜索 {value} 次"),
    ],
    "search.looted=again": [("search.looted", "", "洗劫一空的房間照樣可以搜索，標記不變。")],
    "fight.provoke=0": [("fight.provoke", "花 1 點行動點，", "不花行動點就")],
    "fight.provoke": [("fight.provoke", "花 1 點", "花 {value} 點")],
    "fight.together=false": [
        (
            "fight.together",
            "",
            "怪物一次只打一隻：魔王最先，其餘依 ID 排序。中途出現的怪物先等著，這場戰鬥結束才開始下一場。",
        ),
        (
            "boss.fight",
            "（故事裡，入口的那隻怪物是和魔王一起打的。）原本就在那裡的怪物一起參戰。",
            "原本就在那裡的怪物要等魔王戰結束。",
        ),
    ],
    "flee.die": [
        ("flee.die", "六面骰", " {value} 面骰"),
        ("flee.roll", "六面骰", " {value} 面骰"),
        ("flee.roll", "擲出 5 或 6 就", "擲出 5 以上就"),
    ],
    "flee.together=true": [
        (
            "flee.together",
            "",
            "逃跑的人替戰鬥中所有的小白擲同一顆骰子。每人依加入順序加上自己的修正值，逃到指定的房間或是被抓到。",
        ),
        ("flee.roll", "主戰者和幫手各擲各的。", "所有人共用這一顆骰子。"),
        ("flee.roll", "相鄰的房間逃跑。", "相鄰的房間，戰鬥中的人一起往那裡逃。"),
    ],
    "flee.fail=0": [
        ("flee.fail", "另外再", ""),
        ("flee.fail", "失去 1 點血量", "不扣血量"),
        ("flee.fail", "再扣那 1 點血量，", ""),
    ],
    "flee.fail": [("flee.fail", "失去 1 點", "失去 {value} 點"), ("flee.fail", "那 1 點", "那 {value} 點")],
    "help.range=0": [("help.range", "", "幫手必須在同一個房間。")],
    "help.range": [("help.range", "在同一個房間或相鄰的房間", "在 {value} 個房間以內，沿著相鄰的房間計算")],
    "help.levels=0": [
        ("help.levels", "", "不論怪物的獎勵是幾級，幫手都不升級。"),
        ("help.worth", "", "不論怪物的獎勵是幾級，幫手都不升級。"),
    ],
    "help.levels": [
        ("help.levels", "才升一級", "才升 {value} 級"),
        ("help.levels", "給幫手一級", "給幫手 {value} 級"),
    ],
    "help.worth=1": [("help.worth", "有 2 級", "至少有 1 級")],
    "help.worth": [
        ("help.worth", "有 2 級", "至少有 {value} 級"),
        ("help.levels", "是兩級時", "至少有 {value} 級時"),
        ("help.levels", "獎勵兩級以上", "獎勵 {value} 級以上"),
        ("help.levels", "兩隻各一級的怪物不算。", "不同怪物的獎勵不合併計算。"),
    ],
    "help.loss=false": [
        ("help.loss", "", "輸掉一輪只有主戰者扣血量；主戰者脫離之後，改扣最早加入的幫手。"),
        ("fight.loss", "主戰者和每名幫手各", "只有主戰者（他脫離之後則是最早加入的幫手）"),
        ("fight.loss", "都是每人", "都是"),
    ],
    "help.share=false": [
        ("help.share", "", "戰鬥之後不分戰利品，也不能承諾報酬。"),
        ("help.ask", "可以承諾給寶藏和金幣", "不能承諾報酬"),
        ("deal.no-trade", "施捨、分戰利品或", "施捨或"),
    ],
    "monster.bases=1": [("monster.bases", "3 個", "1 個"), ("monster.limit", "3 個", "1 個")],
    "monster.bases": [
        ("monster.bases", "3 個", "{value} 個"),
        ("monster.limit", "3 個", "{value} 個"),
        ("monster.limit", "所以怪物最多 6、9 或 12 隻", "每隻怪物佔一個"),
    ],
    "monster.own-fine": [
        ("monster.own-fine", "不會失去金幣", "失去 {value} 金幣"),
        ("monster.fine", "不但不用付", "改付 {value} 金幣"),
    ],
    "monster.own-cards=0": [
        ("monster.own-cards", "可以抽一張能力卡", "不抽牌"),
        ("monster.fine", "還能抽一張能力卡", "也不抽牌"),
        ("monster.fine", "不但不用付", "不用付"),
    ],
    "monster.own-cards": [
        ("monster.own-cards", "抽一張", "抽 {value} 張"),
        ("monster.fine", "抽一張", "抽 {value} 張"),
    ],
    "monster.ignores=true": [
        (
            "monster.ignores",
            "",
            "不理會小白的怪物不會引發戰鬥；戰鬥中有牠會理會的人，牠才加入。牠所在的房間照樣不能搜索、交易或販賣。在那裡 `provoke` 會和牠開戰，不抽新的怪物。魔王不會不理任何人。",
        ),
        ("fight.start", "這名玩家就是主戰者。", "不理會他的怪物不算。這名玩家就是主戰者。"),
        (
            "fight.provoke",
            "不允許這麼做。",
            "不允許這麼做。房間裡有不理會他的怪物時，改成和牠開戰，不抽新的怪物。",
        ),
        ("fight.together", "會加入戰鬥。", "會加入戰鬥。戰鬥中的人牠全都不理會的話，就不加入。"),
        ("explore.reward", "雙方開戰", "雙方開戰（怪物不理會他時除外）"),
        ("search.table", "馬上戰鬥", "馬上戰鬥，除非牠不理會搜索者"),
        ("boss.fight", "一起參戰。", "一起參戰，除非戰鬥中的人牠全都不理會。"),
    ],
    "roam.refill-below": [
        ("roam.refill-below", "比玩家少", "少於 {value} 隻"),
        ("roam.refill", "比玩家少", "少於 {value} 隻"),
    ],
    "roam.refill-count": [
        ("roam.refill-count", "補一隻怪物", "最多補 {value} 隻怪物，一隻一隻補，數量夠了就停"),
        ("roam.refill", "怪物回合一次，", "怪物回合最多 {value} 次，數量夠了就停，都"),
    ],
    "roam.stop=false": [
        (
            "roam.stop",
            "",
            "怪物經過有小白的房間也不停。最後停在小白的房間時，要等到那名小白自己的回合才會開戰。",
        ),
        ("roam.fast", "遇到小白、", ""),
    ],
    "roam.fast=1": [("roam.fast", "", "快速的怪物和一般的怪物走法相同。")],
    "roam.fast": [
        ("roam.fast", "走兩個", "走 {value} 個"),
        ("roam.fast", "走兩步", "走 {value} 步"),
        ("roam.fast", "中間那個房間", "中間各房間"),
        ("roam.fast", "第二步走不了時，就停在中間的房間", "哪一步走不了，就停在原地"),
    ],
    "roam.slow": [("roam.slow", "走一個", "走 {value} 個")],
    "cards.timing=own-turn": [
        (
            "cards.timing",
            "隨時都能打出，別人的回合也可以，除非卡片另有限制",
            "只能在自己的回合或自己參加的戰鬥中打出，也要遵守卡片本身的限制",
        ),
        ("turn.waiting", "：打牌、", "：打牌（以 cards.timing 允許的為限）、"),
    ],
    "cards.equip=any": [
        ("cards.equip", "只有不在戰鬥時，才能", "即使在戰鬥中，也能"),
        ("cards.equip", "只限制戰鬥中的人。", ""),
    ],
    "cards.hands=1": [
        ("cards.hands", "2 隻", "1 隻"),
        ("cards.slots", "兩隻手（兩件單手武器或一件雙手武器）", "一隻手"),
    ],
    "cards.hands": [
        ("cards.hands", "2 隻", "{value} 隻"),
        ("cards.slots", "兩隻手（兩件單手武器或一件雙手武器）", " {value} 隻手（雙手武器佔兩隻）"),
    ],
    "cards.big-cost": [
        ("cards.big-cost", "少 1 點", "少 {value} 點"),
        ("cards.big", "少 1 點", "少 {value} 點"),
    ],
    "cards.reuse": [
        (
            "cards.reuse",
            "只能用一次，戰鬥之外則是每位玩家的回合一次",
            "只能用 {value} 次，戰鬥之外則是每位玩家的回合 {value} 次",
        )
    ],
    "cards.reshuffle=false": [
        ("cards.reshuffle", "", "牌堆抽完之後就不再抽，棄牌不會洗回去。"),
        (
            "table.real",
            "照牌組的張數算到牌堆抽完時會洗入棄牌，除非已經看出實際的盒子和牌組不同。",
            "棄牌不會洗回去。",
        ),
    ],
    "power.die": [
        ("power.die", "十面骰", " {value} 面骰"),
        ("power.roll", "，十面骰的點數", "，{value} 面骰的點數"),
        ("power.roll", "十面骰的點數是 1 到 10", "點數是 1 到 {value}"),
    ],
    "power.times=0": [
        ("power.times", "", "不能發動威能，除非卡片寫明可以用多次。"),
        ("power.once", "", "不能發動威能，除非卡片寫明可以用多次。"),
    ],
    "power.times": [
        ("power.times", "試一次", "試 {value} 次"),
        ("power.once", "每回合一次", "每回合 {value} 次"),
        ("power.once", "各可用一次", "各可用 {value} 次"),
    ],
    "level.times=0": [
        ("level.times", "", "除了房間的交易，不能花錢升級。"),
        ("level.buy", "", "除了房間的交易，不能花錢升級。"),
    ],
    "level.times": [("level.times", "升級一次", "升級 {value} 次"), ("level.buy", "限一次", "限 {value} 次")],
    "death.all=false": [
        ("death.all", "", "所有玩家在同一時刻都死亡的話，全部復活，遊戲繼續。"),
        ("death.return", "若不是全員死亡，", ""),
    ],
    "death.table=kept": [
        ("death.table", "", "死者保留場上所有的牌（持續性的詛咒也是），以及背包和腰帶。"),
        ("death.return", "棄掉裝備", "保留裝備"),
        ("death.return", "種族和職業保留，場上其餘的牌都棄掉。", "場上的牌全部保留。"),
        ("cards.lasting", "直到他死亡或失去這張牌", "直到他失去這張牌，死亡也不會解除"),
    ],
    "death.hand=kept": [("death.hand", "要棄掉", "保留"), ("death.return", "棄掉手牌", "保留手牌")],
    "death.purse=kept": [("death.purse", "要交出", "保留"), ("death.return", "交出金幣", "保留金幣")],
    "death.levels=0": [("death.levels", "要降一級", "不降級"), ("death.return", "降一級", "不降級")],
    "death.levels": [
        ("death.levels", "降一級", "降 {value} 級"),
        ("death.return", "降一級", "降 {value} 級"),
    ],
    "death.room=same": [
        ("death.room", "回到入口", "在死去的房間"),
        ("death.return", "回到入口", "留在死去的房間"),
    ],
    "death.abilities": [
        ("death.abilities", "2 張能力卡", "{value} 張能力卡"),
        ("death.return", "2 張能力卡", "{value} 張能力卡"),
    ],
    "death.treasures": [
        ("death.treasures", "2 張寶藏", "{value} 張寶藏"),
        ("death.return", "2 張寶藏", "{value} 張寶藏"),
    ],
    "death.turn=goes-on": [
        ("death.turn", "他的回合就結束", "用剩下的行動點繼續他的回合，除非復活的房間有怪物，或魔王就要出現"),
        ("death.return", "回合就此結束", "回合繼續，除非那裡有怪物"),
        ("death.return", "，不必施捨，", "；如果回合結束，不必施捨，"),
        ("fight.start", "這回合死過的", "回合因死亡而結束的"),
    ],
    "move.wall": [("move.wall", "牆無法通過。", "花 {value} 點行動點可以穿過牆。")],
    "roam.every=round": [
        ("roam.every", "", "只有最後一個座位的回合之後才有怪物回合。"),
        ("turn.order", "", "只有最後一個座位的回合之後才有怪物回合。"),
        ("death.return", "就進入怪物回合", "就往下進行"),
    ],
    "boss.room=anywhere": [
        ("boss.room", "在入口", "在 10 級的當前玩家所在的房間"),
        ("boss.appear", "回到入口時抽", "不論在哪個房間都要抽"),
        ("boss.appear", "而且在入口", ""),
    ],
    "boss.joint=false": [
        ("boss.joint", "", "只有一個人獲勝：10 級的人當中最早加入戰鬥的。"),
        ("boss.win", "，10 級的幫手也一同獲勝", ""),
        ("boss.win", "是 10 級的人。", "是 10 級的人當中，最早加入的那一位。"),
    ],
}
