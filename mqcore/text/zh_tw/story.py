MESSAGES = {
    "setup": "開局設置",
    "turn": "第{number}回合：{seat}",
    "nothing": "沒有符合這些條件的事件。",
    "no-type": "沒有 {name} 這種事件。",
    "no-rule": "沒有 {name} 這條規則，可用 `mq rules` 查看。",
    "backwards": "--from {start} 在 --to {to} 之後，請對調。",
    "two-forms": "--json 和 --markdown 只能擇一。",
    "taken-back": "{sentence}（已於事件{seq}收回）",
}
