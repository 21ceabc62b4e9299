MESSAGES = {
    # The file
    "is-pack": "這個檔案沒有玩家，也沒有腳本。如果它是牌組，請用 `mq cards --pack` 開啟。",
    "too-few-players": "情境需要 2 到 4 位玩家（規則 setup.players）。像 [players.blue] 這樣的空表格就可以。",
    "needs-like": '表格就是完整的定義。請給它 `level`，或加上 like = "{id}" 沿用牌組裡的那一隻。',
    # The position
    "nowhere": "{id} 有 `{name}` 卻沒有 `at`，所以不在地圖上。請寫出它的位置，或刪掉 `{name}`。",
    "no-such-card": "沒有 `{word}` 這張卡。請在 [items] 或 [abilities] 定義它，或用 `mq cards` 查詢。",
    "no-such-room": "地圖上沒有 `{word}` 這個房間。房間是 [rooms] 底下帶有 `at` 的表格。",
    "off-the-map": "{room} 不在地圖上。請給 [rooms.{room}] 一個 `at`，例如 [1, 0]。",
    "entrance-searched": "入口不能搜索。請刪掉這一項。",
    "marker-disagrees": "搜刮過 {n} 次的房間，標記不會是 {marker}。請刪掉其中一項。",
    "not-an-enhancer": '{card} 不會強化怪物。它需要 do = "enhance" 這樣的效果。',
    "no-boss": "魔王最多一隻，沒有底座，而且和 10 級的當前玩家一起待在入口。",
    "off-turn": '現在是 {active} 的回合，{seat} 不可能做過這件事。請在 [play] 寫 turn = "{seat}"。',
    "moves-and-spent": "`moves` 和 `spent` 是同一件事的兩種寫法。請刪掉其中一個。",
    "too-many-moves": "{seat} 最多只有 {full} 點行動點。選項 setup.moves 可以提高上限。",
    "no-class": "{seat} 場上沒有職業，也就沒有威能可用。",
    "not-reusable": "{card} 不是職業，也不是可重複使用的物品。用掉的卡請放進 [play] 的 discards。",
    # The script
    "long-script": "腳本超過 {limit:,} 行。請拆成幾個情境。",
    "no-such-line": "每一行都是一個行動，或以 `expect`、`set`、`#` 開頭，這一行卻以 `{word}` 開頭。",
    "no-such-rule": "沒有 `{word}` 這條規則。`mq rules` 會列出所有規則。",
    "not-a-setting": "`{text}` 不符合 `set PATH = VALUE` 的格式。",
    "nothing-to-refuse": "`expect refused` 要寫在預期不被允許的行動後面。",
}
