"""Speed and memory, each measured beside a yardstick. Run `python -m benchmarks --help`."""
