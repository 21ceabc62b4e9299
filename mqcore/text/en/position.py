MESSAGES = {
    "cell-taken": "{room} and {other} are in the same cell.",
    "dead": "{seat} needs at least 1 Health.",
    "entrance-marked": "The Entrance is never searched, so it has no marker.",
    "entrance-moved": "The Entrance is always at [0, 0].",
    "fourth-base": "{seat} has only 3 bases, and this would be a fourth.",
    "links-disagree": "{room} and {other} share one link, but give it different kinds.",
    "no-base": "{monster} needs a base, and none is free.",
    "not-a-treasure": "Only treasures lie on a floor, and {card} is not one.",
    "not-for-the-table": (
        "{card} cannot lie on a table: only equipment, a race, a class, reusable items and lasting cards do."
    ),
    "same-slot": "{card} and {other} take the same place, and a munchkin has only one.",
    "too-few-hands": "{seat} has too few hands for these weapons.",
    "too-healthy": "{seat} can have at most {full} Health. The option setup.health raises that.",
    "too-many-copies": (
        "{card} is in more places than it has copies ({copies}). Remove one, or raise its `copies`."
    ),
    "too-many-identities": "No more than {most} of these may be kept: {cards}.",
    "not-for-the-belt": "The belt holds only items that are played, and {card} is not one.",
}
