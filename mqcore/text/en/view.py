MESSAGES = {
    "written": "Wrote {file}, with events 0 to {last}. Open it in a browser.",
    "over-log": "This is the log itself, which the page would destroy. Give -o another name.",
    "two-outputs": "-o - and --json both need standard output. Give -o a file, or leave out --json.",
    "one-ruling": "--html writes one ruling. Give one scenario file.",
    "ruling-and-more": "--html - needs standard output. Give it a file, or leave out --json and --markdown.",
    "ruling-over-log": "--log and --html name the same file. Give each its own.",
}
