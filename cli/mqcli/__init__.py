"""The `mq` command."""
