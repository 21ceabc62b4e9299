"""Decides what an action leads to, and which actions are legal: a file for each chapter of the rules."""
