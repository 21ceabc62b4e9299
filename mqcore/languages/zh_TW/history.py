"""The commands that ask about a game's past."""

BRANCH = {
    "made": "{new} 與 {parent} 共用事件 0 到 {seq}，接下來是：",
    "moved-back": "事件 {n} 在某個行動的結算途中，所以改從事件 {seq} 之後，也就是上一個完整行動結束時分支。",
    "options": "和 {parent} 不同的選項：",
    "same-options": "沒有選項和 {parent} 不同。那場遊戲自己設定的選項會保留，除非用 --set 更改。",
    "in-setup": "事件 {n} 還在開局設置中，沒有人能行動。N 請給 {first} 以上。",
    "bases-in-use": "地圖上有一種顏色的怪物已經有 {n} 隻，monster.bases 不能比這更少。請從更早的事件分支。",
    "onto-parent": "這就是原本的紀錄，而分支絕不會更動它。請用 -o 另取檔名。",
    "no-seed": "這是實體牌桌的紀錄，沒有任何東西來自亂數種子。請不要加 --seed。",
}

DIFF = {
    "same": "{a} 與 {b} 是同一局的同一個時刻。",
    "part": "兩段歷史在事件 {seq} 之後分歧。",
    "part-renumbered": "兩段歷史在事件 {seq}（{b} 的事件 {other}）之後分歧。",
    "from-the-start": "兩段歷史從第一行就不同。",
    "amid": "兩邊都做了這個行動，結果卻不同：",
    "behind": "兩段歷史在事件 {seq} 之後分歧：{short} 到此為止，{long} 繼續往下。",
    "more": "……還有{n}個事件。",
    "states": "局面",
    "alike": "所有數值與牌的位置都相同。",
    "redefined": "兩邊牌組的差異：{ids}。",
    "place-hand": "{of}的手牌",
    "place-table": "{of}的場上",
    "place-spares": "{of}的背包",
    "place-belt": "{of}的腰帶",
    "place-shown": "翻開中",
    "place-floor": "{of}的地上",
    "place-monster": "{of}身上",
    "place-deck": "牌堆",
    "place-discards": "棄牌堆",
    "place-reserve": "備用區",
    "play-parts": "到事件 {seq} 為止的經過相同，在事件 {next} 分歧。",
    "same-play": "之後的經過完全相同。",
    "no-play-shared": "之後的經過沒有共同之處。",
    "redefined-many": "兩邊牌組的差異：{ids}，還有{n}項，可用 --json 全部列出。",
    "named": "{place}，但有一邊不知道是哪張牌",
}

EXTRACT = {
    "title": "{log}，從事件 {start} 到事件 {end}",
    "observed": "以下是觀察到的結果，只說明當時發生了什麼，不代表那就是對的。",
    "fleeting": "在最後一個行動的過程中曾短暫成立：{condition}",
    "written": "已寫入 {file}，共 {lines} 行，從事件 {start} 之後的局面到事件 {end}。",
    "backwards": "--to {end} 比 --from {start} 還早。",
    "onto-log": "這就是紀錄檔本身，請為情境另取一個檔名。",
    "over-at-once": "這一局在第一個行動之前就結束了，沒有可以作為起點的局面。",
    "options-change": (
        "選項在事件 {seq} 有變動（起始局面在事件 {start}），但一個情境只能有一組選項。"
        "請擷取變動之前的片段，或從變動之後沒有戰鬥的時候開始。"
    ),
    "departs": (
        "依照規則，這段遊戲的走向和紀錄不同，擷取出來的情境無法通過。可用 `mq verify` 查看從哪裡開始不同。"
    ),
    "never-true": "在事件 {start} 到 {end} 之間，`{condition}` 沒有變為成立。",
    "not-portable": "情境的事件會重新編號，所以 `{condition}` 在情境中不會成立。",
    "cards-change": "事件 {seq} 重新定義了 {ids}，而這一段同時需要舊的和新的卡牌，情境卻只能有一種。請擷取在改變之前結束的一段，或在改變之後、兩場戰鬥之間開始的一段。",
}

REBASE = {
    "sums": "加總變了，結果相同",
    "outcomes": "結果變了",
    "refused": "現在不被允許",
    "was": "原本：",
    "now": "現在：",
    "more": "……還有{n}處，可用 --json 全部列出。",
    "whole": "{new} 保留了全部{n}個行動。",
    "stopped": "{new} 保留了不被允許的那個行動之前的{n}個行動。",
    "sums-changed": "有{n}個只是加總變了。",
    "outcomes-changed": "有{n}個的結果變了。",
    "same-outcomes": "所有結果都相同。",
    "same": "沒有任何不同。",
    "no-setup": "這樣連開局都無法設置，所以沒有寫入任何內容。{cause}",
}

TRACE = {
    "initial": "{path} 一開始是 {value}。",
    "unchanged": "{path} 一開始就是 {value}，到事件 {seq} 為止都沒有變過。",
    "never": "直到紀錄結束的事件 {seq}，「{condition}」都不曾成立。",
    "turn": "第{number}回合",
    "total": "符合的紀錄檔：{logs} 個中有 {matched} 個。",
    "total-all": "符合的紀錄檔：{logs} 個中有 {matched} 個，共符合 {matches} 次。",
    "lacking": "有 {n} 場遊戲沒有 `{name}` 所指的東西。",
    "unread": "無法讀取，所以沒有算進去的：{n} 個。",
}

VERIFY = {
    "verified": "{log}：驗證通過。{n}個行動、{events}個事件都符合規則。",
    "unchanged": "{log}：改用 {flags} 後，{events}個事件全都不變。",
    "departs": "{log}:{line}：紀錄在事件 {seq} 與規則不符。",
    "would-differ": "{log}:{line}：改用 {flags} 後，這一局最早在事件 {seq} 出現不同。",
    "recorded": "紀錄上是：",
    "decided": "依規則是：",
    "nothing": "這個行動沒有其他結果了。",
    "fields": "不同之處：",
    "absent": "無",
    "trusted": "{log}：以下是方括號指定或同桌玩家決定的內容，只能照單全收：",
    "given": "以下是方括號指定或同桌玩家決定的內容，只能照單全收：",
    "otherwise": "除此之外驗證通過：全部 {events} 個事件（{n} 個行動）都符合規則。",
    "torn": "{log}:{line}：紀錄檔在事件 {seq} 之後、一個行動的中途被截斷了。",
    "position": "情境擺出的局面",
    "reseeded": "換了亂數種子",
    "rerolled": "收回行動，之後改用新的亂數種子",
    "options": "更改了選項",
    "older": "這份紀錄開局時用的是第 {revision} 版規則，比這個 mq 的第 {current} 版舊。"
    "之後修正過的規則會顯示為不符。",
    "newer": "這份紀錄開局時用的是第 {revision} 版規則，比這個 mq 的第 {current} 版新。請升級 mq 後再驗證。",
    "unknown-chance": "這一局的亂數來自 {name}，這個 mq 不認得。請升級 mq 後再驗證。",
    "total": "{logs}份紀錄中有{passed}份通過。",
    "rebase": "`mq rebase` 會從這裡繼續下去，並保留紀錄裡的骰子和牌。",
    "real": "所有的骰子和卡牌，因為這是實體牌桌的紀錄",
    "dealt": "開局時發的牌",
    "defined": "{ids} 的定義",
}

WHY = {
    "rules": "規則",
    "cards": "起作用的牌與房間",
    "setting": "這一局的設定是 {rule}={value}。",
    "chosen": "這不是規則造成的，而是玩家自己的行動。",
    "from-outside": "這不是規則造成的，而是在遊戲之外決定的。",
    "consequences": "它的結果是事件 {last}。|它的結果是事件 {first} 到 {last}。",
    "stray": "因果在事件 {seq} 中斷：事件 {cause} 不可能是它的起因。紀錄可能被改過，可用 `mq verify` 檢查。",
    "legal": "在事件 {seq} 之後，「{action}」是合法的。",
    "illegal": "在事件 {seq} 之後，「{action}」不合法。",
    "unknown": "在事件 {seq} 之後，無從得知 「{action}」是否合法。",
    "secret": "這要看 {seat} 的手牌，而手牌是秘密。",
    "out-of-sight": "看得到的牌裡沒有 {word}；使用 --as 時，情境裡其他的牌都保密。",
    "moved-back": "事件 {n} 在某個行動的結算途中，所以改在事件 {seq} 之後，也就是上一個完整行動結束時嘗試。",
    "needs-event": "請指定事件，例如 `mq why LOG 42`，或是加上 --try ACTION。",
    "two-events": "事件編號只能給一次：直接寫 N，或是用 --at。",
    "taken-back": "這件事已經在事件{seq}收回。",
}
