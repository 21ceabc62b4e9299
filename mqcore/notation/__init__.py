"""Actions, paths, conditions, options and seats, as people type them."""
