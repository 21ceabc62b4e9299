"""The Traditional Chinese messages, a module for each topic. The translation is model-written."""
