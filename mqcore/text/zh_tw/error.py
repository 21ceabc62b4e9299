MESSAGES = {
    "refused": "不允許（{rule}）：{why}",
    "suggestion": "{sentence}是不是指 {suggestion}？",
    "interrupted": "已中斷。",
    "no-command": "沒有 {name} 這個指令，可用 `mq --help` 查看。",
    "system": "系統錯誤：{cause}。",
    "saved-unprinted": "警告：這個檔案已經存好，但無法印出結果（{cause}）。請不要再執行一次。",
}
