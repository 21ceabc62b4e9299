# 每個行動的輸入方式：`(這個|那個)`、`[可省略]` 和 `{欄位}`。每種寫法都以文字開頭。
MESSAGES = {
    "go": "(往|向|朝){direction}[走|移動|前進]|(走|去|前往|移動){direction}",
    "search": "(搜索|搜尋|搜刮)[房間]",
    "provoke": "[主動]發起戰鬥|挑釁",
    "take": "(撿起|撿)[地上的東西|東西]|拾取",
    "deal": "[進行]交易{deal}",
    "sell": "(賣掉|賣出|賣){card}",
    "buy-level": "(花錢升級|買等級|升級)[{cards}]|(拿|用){cards}(升級|換一個等級)",
    "end": "結束[回合]",
    "play": (
        "對{target}(打出|使用|用|出){card}[轉成{face}]"
        "|(打出|出牌|使用|用|出|play){card}[(對|給|on){target}][(轉成|to){face}]"
        "|打出{card}[要]把{target}的骰子轉成{face}"
    ),
    "power": (
        "[嘗試]對{target}[發動|使用]威能[轉成{face}]"
        "|([嘗試]發動威能|使用威能|威能|power)[(對|on){target}][(轉成|to){face}]"
        "|[嘗試]發動威能[要]把{target}的骰子轉成{face}"
        "|([嘗試]發動|使用){card}[的]威能[對{target}][轉成{face}]"
        "|[嘗試]對{target}(發動|使用){card}[的]威能[轉成{face}]"
    ),
    "use": "(使用|發動|use){use}[(對|on){target}][(轉成|to){face}]|對{target}(使用|發動){use}[轉成{face}]",
    "equip": "(裝備|穿上){card}",
    "unequip": "(卸下|脫下){card}",
    "stow": "(收起|收好){card}",
    "unstow": "(取出|拿出){card}",
    "roll": "擲骰[子]|丟骰子",
    "resolve": "結算[這一輪]",
    "fight": "打一輪|戰鬥",
    "flee": "[試著](往|向|朝){direction}(逃|逃跑|逃走)|(逃跑|逃)[往|向]{direction}",
    "ask": (
        "((請|找){helper}(幫忙|當幫手)|求助{helper})"
        "[[答應]給({treasures}[張]寶藏[[和]{gold}金幣]|{gold}金幣[[和]{treasures}[張]寶藏])"
        "|寶藏{treasures}[金幣{gold}]|金幣{gold}[寶藏{treasures}]]"
    ),
    "accept": "答應[幫忙]|接受|同意",
    "decline": "拒絕[幫忙]",
    "choose": "(選|選擇|選了){answer}",
    "give": "把{card}(送給|給|交給){seat}|(送出|送|給){card}(給|to){seat}|(送給|給){seat}{card}",
    "drop": "(丟下|丟掉|丟棄|丟){card}",
    "pay": "(付|支付){gold}[金幣](給|to){seat}|付給{seat}{gold}[金幣]",
    "done": "分完[了][戰利品]|完成",
}
