MESSAGES = {
    "moved": "{seat}走到{room}。",
    "explored": "{seat}發現{room}。",
    "fights": "{seat}對上{monsters}。",
    "helps": "{seat}來幫忙。",
    "killed": "{monster}被打倒了。",
    "escaped": "{seat}逃跑成功。",
    "caught": "{seat}逃跑失敗。",
    "level": "{seat}現在{level}級。",
    "fined": "{seat}是底座的主人，被罰{gold}。",
}
