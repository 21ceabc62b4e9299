MESSAGES = {
    "moved": "{seat} goes to {room}.",
    "explored": "{seat} finds {room}.",
    "fights": "{seat} fights {monsters}.",
    "helps": "{seat} helps.",
    "killed": "{monster} is killed.",
    "escaped": "{seat} escapes.",
    "caught": "{seat} fails to flee.",
    "level": "{seat} is level {level}.",
    "fined": "{seat} is fined {gold} for its base.",
}
