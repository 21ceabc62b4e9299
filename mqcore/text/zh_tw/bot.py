MESSAGES = {
    "unknown": "沒有 {name} 這個電腦玩家。可用 {known}，或以 module:function 指定自己寫的。",
    "no-module": "已安裝的套件與目前資料夾裡都沒有 {module} 模組；名稱不要加 .py。",
    "bad-module": "無法匯入 {module}：{cause}",
    "no-function": "{module} 模組裡沒有 {name} 函式。",
    "raised": "事件 {seq} 之後，{seat} 的電腦玩家 {bot} 拋出例外 {cause}",
    "passed": "事件 {seq} 之後，{seat} 的電腦玩家 {bot} 回傳 None，但遊戲正在等它，必須行動。",
    "not-an-action": "事件 {seq} 之後，{seat} 的電腦玩家 {bot} 回傳 {answer}；請回傳 `legal` 的其中一項。",
    "cheated": "事件 {seq} 之後，{seat} 的電腦玩家 {bot} 選了 `{action}`；它不能替別人行動或指定隨機結果。",
    "endless-turn": (
        "{seat} 的電腦玩家在第 {turn} 回合已經行動 {limit:,} 次，回合仍無法結束；"
        "牌組的效果或選項可能形成了無窮的循環。"
    ),
    "illegal": "事件 {seq} 之後，{seat} 的電腦玩家 {bot} 選了 `{action}`。{cause}",
}
