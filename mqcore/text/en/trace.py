MESSAGES = {
    "initial": "{path} starts as {value}.",
    "unchanged": "{path} is {value} from the start, and no event up to {seq} changes it.",
    "never": "`{condition}` never holds, up to the log's end at event {seq}.",
    "turn": "turn {number}",
}
