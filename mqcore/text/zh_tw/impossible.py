MESSAGES = {
    "card-not-there": "{card} 不在這個事件所說的地方。",
    "cell-taken": "{room} 被放在已經有房間的位置。",
    "monster-not-there": "怪物 {monster} 不在地圖上。",
    "no-fight": "這需要有戰鬥，但當時沒有。",
    "no-links": "牌組裡每種通道的權重都是 0。",
    "no-sharing": "當時並沒有在分配戰利品。",
    "no-start": "遊戲必須以 game_started 事件開頭。",
    "not-playing": "{seat} 沒有參加這場遊戲。",
    "room-not-there": "房間 {room} 不在地圖上。",
    "seats": "座位有缺漏、重複，或與起始局面不符。",
    "second-start": "這裡開始了另一場遊戲。",
    "unknown-card": "牌組裡沒有這裡所需種類的 {card}。",
}
