MESSAGES = {
    "made": "{new} shares events 0 to {seq} with {parent}, and goes on:",
    "moved-back": "Event {n} is amid an action's consequences, so the branch starts after event {seq}, "
    "where the last whole action ends.",
    "in-setup": "Event {n} is inside setup, when nobody can act yet. Give an N of {first} or more.",
    "onto-parent": "This is the parent itself, which a branch never touches. Give -o another name.",
    "no-seed": "This is a record of a real table, where nothing comes from a seed. Leave --seed out.",
}
