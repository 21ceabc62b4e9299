"""What commands print with --json. Every name is a promise, and the same in any language."""
