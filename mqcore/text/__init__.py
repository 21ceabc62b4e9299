"""Sentences, in each language. The layers below hold only keys and arguments."""
