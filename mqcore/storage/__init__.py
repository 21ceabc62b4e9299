"""What lies on disk: files as people have them, logs and packs."""
