"""The public functions that take paths and words where the layers below take their own values."""
