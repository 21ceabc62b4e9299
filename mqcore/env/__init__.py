"""Munchkin Quest as a PettingZoo environment. It needs the `rl` extra."""

try:
    from mqcore.env.environment import env, raw_env
except ModuleNotFoundError as error:
    if error.name not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        f'mqcore.env needs {error.name}. In your clone of mq, run: pip install ".[rl]"', name=error.name
    ) from None

__all__ = ["env", "raw_env"]
