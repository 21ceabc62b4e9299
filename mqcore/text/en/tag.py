MESSAGES = {
    # A pack cannot translate its tags or the rows of a choice, so common ones are translated here.
    'big': 'big',
    'undead': 'undead',
    'fire': 'fire',
    'female': 'female',
    'male': 'male',
    'level': 'level',
    'gold': 'gold',
    'health': 'health',
}
