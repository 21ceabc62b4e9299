"""Files as people have them, read under limits and written whole."""
