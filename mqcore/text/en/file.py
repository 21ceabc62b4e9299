MESSAGES = {
    "missing": "There is no such file.",
    "folder": "This is a folder. Name a file.",
    "special": "This is a device or a pipe, which mq cannot save to. Name an ordinary file.",
    "unreadable": "The file cannot be read: {cause}.",
    "no-stdin": "Standard input is closed. Name a file.",
    "too-large": "The file is over the limit of {mebibytes} MiB, which also holds after gunzip.",
    "bad-gzip": "The gzip data is damaged or cut short. Get a fresh copy of the file.",
    "bad-utf16": "The file starts as UTF-16, but is damaged or cut short here. Save it again as UTF-8.",
    "not-utf8": "This is not UTF-8 text. Save the file again as UTF-8.",
    "big5": "This is not UTF-8 text; it looks like Big5. Save the file again as UTF-8.",
    "exists": "The file already exists. Choose another name, or overwrite it with --force.",
    "needs-name": "This command writes to a file, so it needs a file's name; `-` will not do.",
    "disk-full": "There is no room to write ({cause}). What was saved before is safe. "
    "Free some disk space and try again.",
    "read-only": "The file or its folder is read-only, so nothing was written. "
    "Allow writing, or work on a copy elsewhere.",
    "no-folder": "The folder for this file does not exist. Create it first.",
    "unwritable": "The file cannot be written: {cause}.",
    "is-input": "This command reads this file, so it will not replace it, even with --force. "
    "Choose another name for the output.",
    "printed-to": "The output is redirected into this file, which the command reads. Redirect it elsewhere.",
    "in-use": "Another program has this file open, or you may not change it, so nothing was written. "
    "Close that program and try again.",
    "archive": "This is a zip or another archive. Unpack it, and name the file that is inside.",
    "forum-tag": "The tag {tag} belongs to the page that this was copied from. Remove it and its partner.",
}
