MESSAGES = {
    "title": "{log}，從事件 {start} 到事件 {end}",
    "observed": "以下是觀察到的結果，只說明當時發生了什麼，不代表那就是對的。",
    "fleeting": "在最後一個行動的過程中曾短暫成立：{condition}",
    "written": "已寫入 {file}，共 {lines} 行，從事件 {start} 之後的局面到事件 {end}。",
    "backwards": "--to {end} 比 --from {start} 還早。",
    "onto-log": "這就是紀錄檔本身，請為情境另取一個檔名。",
    "options-change": (
        "選項在事件 {seq} 有變動（起始局面在事件 {start}），但一個情境只能有一組選項。"
        "請擷取變動之前的片段，或從變動之後沒有戰鬥的時候開始。"
    ),
    "departs": (
        "依照規則，這段遊戲的走向和紀錄不同，擷取出來的情境無法通過。可用 `mq verify` 查看從哪裡開始不同。"
    ),
    "never-true": "在事件 {start} 到 {end} 之間，`{condition}` 沒有變為成立。",
    "not-portable": "情境的事件會重新編號，所以 `{condition}` 在情境中不會成立。",
    "undo-in-pipe": "事件 {seq} 收回了行動，而從管線讀入的紀錄沒辦法略過它們。請直接指定紀錄檔。",
}
