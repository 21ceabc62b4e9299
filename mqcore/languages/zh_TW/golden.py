"""`mq cover`."""

COVER = {
    "working": "正在檢查牌組的涵蓋情形",
    "no-folder": "沒有這個資料夾。加上 --write 時，只要這個名稱還沒被使用，mq 就會建立它。",
    "no-pack-file": "情境必須指名它的牌組，所以這裡的 --pack 只能是牌組檔案或內建牌組。",
    "failing": "不論標準檔寫什麼，這個案例都不會通過，所以不列入計算。用 `mq judge` 可以看到原因。",
    "covered": "已涵蓋",
    "unwritten": "還沒有案例",
    "beyond": "無法涵蓋",
    "more": "{cases}，另有{n}個",
    "written": "已在 {folder} 寫入{n}個情境。",
    "total": "{n}個案例涵蓋了{parts}個部分中的{covered}個。",
    "to-write": "加上 --write 可以再為{n}個寫出案例。",
    "not-covered": "有{n}個無法涵蓋。",
    "others": "有{n}個情境用的是別的牌組，不列入計算。",
    "next": (
        "要記錄標準檔，請在 pytest 的設定中把 mq_folders 設為這個資料夾，再執行：pytest --snapshot-update"
    ),
    "why-text": (
        "它、它提到的卡片或某條家規有 `text`，所以它的情境不會有裁定。請把規則寫成資料，"
        "再把文字移到 `flavour`。"
    ),
    "why-no-copies": "它的張數是 0，不會出現在任何遊戲裡。",
    "why-odds": "這些權重只影響機率，而案例的骰子和抽牌都是指定的。",
    "why-setup": "它只在開局設置時起作用，而情境從那之後才開始。在資料夾裡放一份紀錄檔就能涵蓋它。",
    "why-gone": "拿掉它之後，mq 試過的每個局面都沒有不同。它可能永遠不會起作用。",
    "why-always": "mq 找不到 `{clause}` 不成立而且有影響的局面。",
    "why-never": "mq 找不到 `{clause}` 成立而且有影響的局面。",
    "why-to": "改成 {values} 之後，mq 試過的每個局面都沒有不同。",
    "refused": "寫下這個案例時不被允許",
    "worker-died": "有一個工作行程被外力結束了，可能是記憶體不足。沒有寫入任何檔案。",
}
