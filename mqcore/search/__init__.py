"""Finds rules, cards and players' questions, by ID or by words of either language."""
