"""The commands that take a shelf of games."""

EXPORT = {
    "rows": "{table}：{n} 列",
    "in-play": "有 {n} 局還在進行，或和進行中的遊戲有共同的過去，所以只寫出公開的資訊。加上 --as all 會寫出所有秘密。",
    "left-out": "有 {n} 個紀錄檔讀不了，沒有列入任何表格。",
    "nothing": "沒有任何紀錄檔讀得了，所以沒有寫出表格。",
    "no-folder": "表格有好幾個檔案。請給 -o 一個資料夾的名稱。",
}

TREE = {
    "unrelated": "與其他紀錄檔無關",
    "branch": "在第 {turn} 回合、事件 {seq} 之後分支。",
    "same-past": "在第 {turn} 回合、事件 {seq} 之後從 {parent} 分支，但它不在這裡或已經改名。"
    "{other} 有相同的過去。",
    "copy": "事件和 {other} 完全相同。",
    "same-actions": "到較短的一份結束為止，{n} 個行動都和 {other} 相同。其中一份可能是另一份的 rebase 或複本。",
    "same-start": "前 {n} 個行動和 {other} 相同。它們也可能只是開頭相同的兩局。",
    "changes": "更改：{changes}",
    "setup": "開局設置不同：{changes}",
    "new-seed": "亂數種子",
    "more": "還有 {n} 項，可用 --json 全部列出",
    "other-move": "第 {turn} 回合，事件 {seq}：{ours}，而 {other} 是 {theirs}。",
    "same-move": "第 {turn} 回合，事件 {seq}：{ours} 的結果和 {other} 不同。",
    "goes-on": "第 {turn} 回合，事件 {seq}：{ours}，而 {other} 到此為止。",
    "next-move": "第 {turn} 回合，事件 {seq}：{ours}。",
    "stops": "到此為止，而 {other} 接著是 {theirs}。",
    "same-play": "經過和 {other} 相同。",
    "undo": "收回到事件 {seq}",
    "definition": "定義卡片",
    "dealing": "開局設置",
    "missing": "找不到：這裡沒有既叫這個名字、又有其分支之過去的紀錄檔。",
    "unfinished": "還沒結束：停在第 {turn} 回合、事件 {seq}。",
    "over": "在第 {turn} 回合結束。",
}
