"""The frozen values that everything else is made of: cards, board, state, actions, events and options."""
