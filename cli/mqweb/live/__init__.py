"""The live table: a game served to browsers and bots over HTTP."""
