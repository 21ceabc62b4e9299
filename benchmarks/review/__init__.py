"""Fits the model behind `mq review`, and measures it."""
