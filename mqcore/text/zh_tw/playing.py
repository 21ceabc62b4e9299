MESSAGES = {
    "started": "已建立{log}，玩家是{players}，使用{ruleset}規則組。",
    "players-or-seats": "--players 是 {players} 人，--seats 卻列了 {seats} 個座位。請擇一使用。",
    "not-text": "`{text}` 含有不是文字的位元組。請把終端機設成 UTF-8 後重新輸入。",
    "moved-on": "不允許：紀錄目前到事件 {last}，不是 {wanted}，所以沒有寫入。可用 `mq log` 查看經過。",
    "unquoted": '一個行動必須是一個參數，請加上引號："{action}"。',
    "no-actions": "標準輸入裡沒有任何行動，請一行寫一個。",
    "many-actions": "一次最多只能給 {limit:,} 個行動，請分批執行。",
    "in-setup": "事件 {n} 還在開局設置中，沒有人能行動。",
    "moved-back": "事件 {n} 在某個行動的結算途中。以下是事件 {seq} 之後，也就是上一個完整行動結束時的選擇。",
    "no-moves": "遊戲已經結束，沒有可用的行動。",
    "played": "電腦玩家做了{n}個行動。紀錄目前到事件{seq}，第{turn}回合。",
    "gave-up": "到第 {turn:,} 回合遊戲仍未結束，已停止。可用 `--turns N` 繼續。",
}
