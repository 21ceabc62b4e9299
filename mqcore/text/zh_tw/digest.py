MESSAGES = {
    "moved": "{seat}走到{room}。",
    "explored": "{seat}發現{room}。",
    "fights": "{seat}對上{monsters}。",
    "helps": "{seat}來幫忙。",
    "killed": "{monster}被擊殺。",
    "escaped": "{seat}逃跑成功。",
    "caught": "{seat}逃跑失敗。",
    "level": "{seat}現在{level}級。",
    "fined": "{seat}因為它的底座被罰{gold}。",
}
