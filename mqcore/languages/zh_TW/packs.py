"""What can be wrong with a pack."""

PACK = {
    # The shape of a value
    "unknown-key": "沒有這個鍵。這裡可用的鍵有 {known}。",
    "repeated-key": "鍵名重複：大小寫與全半形視為相同，所以 {name} 出現了兩次，請刪掉其中一個。",
    "missing-key": "少了 {name} 這個鍵，請補上。",
    "unknown-value": "沒有這個值。可用的有 {known}。",
    "not-text": "這裡必須是加上引號的文字。",
    "not-flag": "這裡必須是 true 或 false。",
    "not-number": "這裡必須是整數。",
    "not-list": "這裡必須是用方括號括住的清單。",
    "not-table": "這裡必須是表格，例如 {{ key = value }}。",
    "wrong-length": "這裡必須是用方括號括住、含 {n} 個值的清單。",
    "out-of-range": "這裡必須介於 {least:,} 與 {most:,} 之間。",
    # IDs
    "bad-id": "ID 最多 {limit} 個字，只能有文字、數字與連字號，且不能是純數字。其他文字請寫在 `name`。",
    "reserved-id": "{id} 是保留字，請換一個 ID。",
    "shared-id": "{other} 已經用了這個 ID；每張卡與每個房間的 ID 都不能相同。",
    "no-likeness": "這個檔案所依據的牌組裡沒有同類的 {id}，`like` 無從套用。",
    "no-identity": "牌組裡沒有 {id} 這個種族或職業。",
    "no-race": "牌組裡沒有 {id} 這個種族。",
    "no-class": "牌組裡沒有 {id} 這個職業。",
    # Sense
    "needs-slot": "只有裝備能有這個鍵。請替物品加上 `slot`，或改用 `effects`。",
    "has-slot": "裝備是穿上而不是打出的，不能有這個鍵。請刪掉它，或刪掉 `slot`。",
    "not-a-class": '只有 kind 為 "class" 的職業卡才有威能。',
    "no-level": "min-level 比 max-level 大，沒有任何等級符合，請對調。",
    "not-totals": '每一列要寫1到{most}的點數，或像"2-4"這樣的範圍。',
    "totals-overlap": "點數{total}已經在另一列了。",
    "totals-gap": "沒有任何一列包含點數{total}。請加上一列，或放寬某個範圍。",
    "no-links": "至少要有一種通道的權重大於 0；[links] 沒寫到的種類，權重是 0。",
    # Files and limits
    "is-scenario": "這是情境，不是牌組，請用 `mq judge` 執行。",
    "not-found": "找不到牌組檔 {path}。請填 `core`，或從這個檔案所在資料夾算起的路徑。",
    "cycle": "牌組不能循環延伸，而 {path} 又繞回了這裡。",
    "long-chain": "層層延伸的牌組超過 {limit} 個，請合併其中幾個。",
    "too-many-cards": "牌組的卡片與房間（含重複張數）超過 {limit:,} 張。",
    "too-large": "牌組完整展開後超過 {limit} MiB。",
    "reads-hand": "牌不能讀取 {path}：手牌是秘密。張數請用 `cards`。",
    "reads-log": "牌不能讀取 {path}：那是 mq 的紀錄，不屬於遊戲。",
    "reads-sum": "修正值、選項和 `only-if` 不能讀取 {path}，因為它正是由這些決定的。",
    "no-minus": "這裡不能是負數。",
    "no-all": "只有回復的血量，以及失去、拿走或取回的牌和金幣可以寫 `all`。",
    "not-amount": '這裡必須是數字、"d6"，或是數值的路徑，例如 "target.level"。',
    "not-language": "這裡必須是語言標籤，例如 en 或 zh-TW。",
    "fixed-option": "牌不能更改這個選項。可以更改的有 {known}。",
    "never-on-table": "只能用一次的物品不會留在場上，所以這不會有作用。請加上 `slot` 或 `once = false`。",
    "shared-use": "{other} 已經有這個 ID 的主動能力。每個主動能力都要有自己的 ID。",
    "never-drawn": "只有物品、能力牌和怪物有 `drawn`。房間請用 `enter`。",
    "only-at-discard": '只有 on = "discard" 的觸發效果才有這個鍵。',
    "long-cost": "代價最多只能有 {limit} 個效果。",
    "not-a-cost": "代價只能是 lose、gold、hurt、levels、moves 或 discard，而且只由使用者自己付。",
    "cost-gives": "這樣寫是獲得。當作代價要加上負號。",
    "no-this": "只有怪物和房間有 `this`。",
    "n-or-to": "這裡需要 `n` 或 `to`，而且只能擇一。",
    "nothing-to-cancel": (
        "這裡沒有東西可以抵銷。"
        "`on` 或 `when` 必須是 `cursed`、`caught`、`curse-drawn`、`trapped` 或 `dying`。"
    ),
    "no-rows": "選擇至少要有一項。",
    "not-faces": '每一列必須是六面骰的點數，或 "1-3" 這樣的範圍。',
    "rows-overlap": "點數 {face} 已經在另一列裡了。",
    "uncarried-tag": (
        '沒有任何東西帶有標籤 {tag}。卡片或情境裡的玩家可以寫 tags = ["{tag}"]，新遊戲的玩家可以用 --tag '
        "red={tag}。"
    ),
    "tag-slip": '標籤 {tag} 和 {other} 裡的 {near} 很像。如果是同一個標籤，請寫成一樣；確定是兩個不同的標籤，才在檔案最上面加上 tags = ["{tag}"]。',
    "option-twice": "{name} 給了兩個值，在第 {lines} 行。請只留一個。",
    "text": "{card} 的 text 可能寫著規則，而 mq 不會讀它：「{text}」。",
    "missing-do": '效果要寫明它做什麼，例如 {{ do = "hurt", n = 1 }}。`do` 可以是 {known}。',
    "whole-list": "`{operator}` 比較的是全部的標籤，而每張牌本身也是一個標籤。",
    "target-is-self": (
        "這裡沒有指定目標，所以 `target` 和 `self` 一樣是小白自己。要問怪物，請用 fight.monster-tags。"
    ),
    "not-one": "這裡只能寫一個值，不能是清單。",
    "not-many": "這裡要寫成清單，就算只有一個值也要加上方括號。",
    "not-counted": '這裡必須是某個數字的路徑，例如"fight.helpers"。',
    "no-when": "清單是空的。請寫出時機，或拿掉 `when`。",
    "only-the-drawer": (
        "抽到就發動的牌只對抽牌的人發動。要留意別人抽到的牌，請用 `curse-drawn` 或 `trapped`。"
    ),
    "total-and-more": "有 `total` 的代價不能再拿走其他的牌。",
    "attach-astray": "`attach` 只能直接寫在一次性物品或能力卡的 `effects` 裡，而且不能有 `who` 或 `if`。",
    "one-target": '`{who}` 只有一個對象，沒得挑。請寫上"others"或"monsters"這類的 `who`。',
    "per-needs-n": '`per` 是 `n` 的倍數，所以 `n` 必須是數字、"d6"或路徑。',
    "n-or-total": "`total` 是要拿走的牌的總價值，用來取代 `n`，也不能用在金幣上。",
    "attaches-to-one": "一張牌只能附在另一張牌上，所以不能有 `n`、`per` 或 `total`。",
    "nothing-to-answer": (
        "`whose` 是指要回應誰的事，但這裡沒有要回應任何事。請寫上 `cursed` 這類的 `when`，或拿掉它。"
    ),
    "monster-option": "怪物只影響和牠戰鬥的小白，而 `{option}` 不會用在他們身上。",
    "monster-outside-fight": (
        "怪物只影響和牠戰鬥的小白，而 `{moment}` 的時候沒有戰鬥，所以這永遠不會發動。請改寫在房間或家規上。"
    ),
    "nobody-fights": "`{moment}` 的時候沒有戰鬥，所以 `{who}` 永遠沒有對象，這永遠不會發動。",
    "no-card": "`discard` 是把這張牌從持有者的場上棄掉，但它不在任何人的場上。",
    "needs-monster": "`{do}` 是作用在怪物上的，但這裡的目標永遠不是怪物。",
    "needs-munchkin": "`{do}` 是作用在小白上的，但這裡的目標永遠不是小白。",
    "needs-fight": "`{do}` 需要有戰鬥，但 `{moment}` 的時候沒有，所以這永遠不會發動。",
    "has-left": "`{do}` 是在戰鬥中作用的，但 `{moment}` 的時候小白已經離開戰鬥，所以這永遠不會發動。",
    "monsters-dead": "`win` 的時候參戰的怪物都已經死了，所以這永遠不會發動。",
    "turn-is-over": "`turn-end` 的時候已經沒有行動點可以改變，所以這永遠不會發動。",
    "if-needs-fight": "這個條件只有在戰鬥中才可能成立，但 `{moment}` 的時候沒有戰鬥。請換個時機，或拿掉它。",
    "no-such-level": "小白的等級是1到10，沒有一個符合這個條件。如果是兩者之一，請用 `or`。",
    "nobody-picks": "`up-to` 是讓挑牌的人可以提早停手，但這裡沒有人挑牌。",
    "only-numbers-change": "`change` 只能加減數字。其他選項請另外寫成一項。",
    "only-if-has-no-target": (
        "`only-if` 是關於持有者的，所以那裡的 `target` 就是 `self`。要限制使用的對象，請改用 `if`。"
    ),
    "taken-astray": "只有效果能讀取被拿走的牌：寫在 `n`、`to`、`total`、`per`，或它的 `if` 的右邊。",
    "no-such-subject": (
        "`{word}` 不能當作路徑的開頭。路徑是 `self` 之類的角色、座位、怪物、房間、`fight` 或 `game`，"
        "再加上句點和欄位。要計算標籤的數量，請寫 `self.tags.fire`。"
    ),
    "ranks-the-table": '這只比較場上的牌，所以不能和 `from = "any"` 一起使用。',
}
