"""Playing a game that lives in a log: starting it, acting, asking about it, and letting bots play."""
