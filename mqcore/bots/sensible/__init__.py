"""The default bot. It judges cards by their effects and modifiers, so it can play any pack.

Every worth is a whole number of gold, and every chance a whole percentage: floats do not add up alike in
every version of Python, and a seed must give one game everywhere.
"""
