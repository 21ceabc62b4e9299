MESSAGES = {
    "initial": "{path} 一開始是 {value}。",
    "unchanged": "{path} 一開始就是 {value}，到事件 {seq} 為止都沒有變過。",
    "never": "直到紀錄結束的事件 {seq}，「{condition}」都不曾成立。",
    "turn": "第{number}回合",
}
