MESSAGES = {
    "bots-seat": "{seat} 由電腦玩家操作，別人不能替它行動。",
    "own-pending": "{seat} 的上一個行動還在等其他人決定要不要插手。",
    "cannot-pass": "遊戲正在等 {seat} 行動，不能跳過。",
    "forestalled": "有人搶先出手，局面變了，你可以重新決定。",
    "refused-now": "有人搶先出手，現在不能這麼做了。{cause}",
    "overtaken": "這段時間裡遊戲已經有了變動，你可以重新決定。",
}
