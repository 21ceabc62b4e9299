"""The English messages, a module for each topic."""
