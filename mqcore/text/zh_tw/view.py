MESSAGES = {
    "written": "已寫入{file}，內含事件 0 到{last}。請用瀏覽器開啟。",
    "over-log": "這就是紀錄檔本身，寫入網頁會毀掉它。請替 -o 換個檔名。",
    "two-outputs": "-o - 和 --json 都要用標準輸出。請給 -o 一個檔名，或拿掉 --json。",
    "one-ruling": "--html 只能寫一份裁定。請只給一個情境檔。",
    "ruling-and-more": "--html - 要獨佔標準輸出。請給它一個檔名，或拿掉 --json 和 --markdown。",
    "ruling-over-log": "--log 和 --html 是同一個檔案。請各給一個檔名。",
}
