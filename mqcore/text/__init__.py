"""Builds all wording from the catalogues in `languages`. The layers between hold only keys and details."""
