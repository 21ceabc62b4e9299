MESSAGES = {
    # A pack cannot translate its tags or the rows of a choice, so common ones are translated here.
    'big': '大型',
    'undead': '不死',
    'fire': '火焰',
    'female': '女性',
    'male': '男性',
    'level': '等級',
    'gold': '金幣',
    'health': '血量',
}
