"""Gymnasium environments, registered on import. This module needs the extra `gymnasium`.

    env = gymnasium.make("beebworld/ExileFlight-v1", obs_type="rgb")
    envs = gymnasium.make_vec("beebworld/EliteDuel-v0", num_envs=64)
"""
import gymnasium

from ._environments import Environment, VectorEnvironment

__all__ = ["Environment", "VectorEnvironment"]

for _name, _task, _max_steps, _repeat_probability in (
        ("ExileFlight-v0", "ExileFlight", 200, 0), ("ExileFlight-v1", "ExileCaveFlight", 300, 0.25),
        ("ExileGame-v0", "ExileGame", 27_000, 0.25), ("EliteDuel-v0", "EliteDuel", 500, 0)):
    gymnasium.register(f"beebworld/{_name}", f"{__name__}:Environment",
                       vector_entry_point=f"{__name__}:VectorEnvironment",
                       max_episode_steps=_max_steps,
                       kwargs={"task": _task, "repeat_action_probability": _repeat_probability})
