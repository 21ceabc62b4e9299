"""Golden-file tests of scenarios and logs: a pytest plugin, installed with the `testing` extra."""
