MESSAGES = {
    "verified": "{log}：驗證通過。{n}個行動、{events}個事件都符合規則。",
    "unchanged": "{log}：改用 {flags} 後，{events}個事件全都不變。",
    "departs": "{log}:{line}：紀錄在事件 {seq} 與規則不符。",
    "would-differ": "{log}:{line}：改用 {flags} 後，這一局最早在事件 {seq} 出現不同。",
    "recorded": "紀錄上是：",
    "decided": "依規則是：",
    "nothing": "這個行動沒有其他結果了。",
    "fields": "不同之處：",
    "absent": "無",
    "given": "以下是方括號指定或同桌玩家決定的內容，只能照單全收：",
    "older": "這份紀錄開局時用的是第 {revision} 版規則，比這個 mq 的第 {current} 版舊。"
    "之後修正過的規則會顯示為不符。",
    "newer": "這份紀錄開局時用的是第 {revision} 版規則，比這個 mq 的第 {current} 版新。請升級 mq 後再驗證。",
    "unknown-chance": "這一局的亂數來自 {name}，這個 mq 不認得。請升級 mq 後再驗證。",
    "total": "{logs}份紀錄中有{passed}份通過。",
    "rebase": "`mq rebase` 會從這裡繼續下去，並保留紀錄裡的骰子和牌。",
}
