MESSAGES = {
    "no-rule": "沒有規則或問題符合「{words}」，可用 `mq rules` 查看全部。",
    "no-card": "沒有卡片、怪物或房間符合「{words}」，可用 `mq cards` 查看全部。",
    "rulesets": "規則組",
    "key": (
        "「原文」是規則來源寫明的內容，「裁定」是我們對它沒說清楚之處的決定。「選項」可以用 --set 更改。"
        "`mq rules ID` 會顯示一條規則和它的範例。"
    ),
    "card": "{name}（{id}）|{name}（{id}），{n}張",
    "flavour": "「{text}」",
    "questions": "常見問題",
    "example": "範例",
    "same": "在 weber 和 rulebook 之下，答案相同。",
    "played-out": "`mq rules {id}` 會實際演一遍。",
    "more-rules": "其他相關規則：{rules}。",
    "card-named-by-id": "{name}|{name}，{n}張",
}
