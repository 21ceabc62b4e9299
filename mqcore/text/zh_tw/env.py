MESSAGES = {
    "masked": "{action} 不在 {seat} 的動作遮罩裡；可用的有：{legal}。",
    "no-agents": "每個座位都是電腦玩家。請至少留一個座位給代理人。",
    "no-turns": "max_turns 至少要是 1，不能是 {n}。",
    "render-mode": "沒有 `{mode}` 這種 render_mode。請用 ansi、human 或 None。",
}
