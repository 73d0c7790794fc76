import json
import pickle

import numpy as np
import pytest

import beebworld

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("beebworld.envs")
pytestmark = pytest.mark.filterwarnings("ignore:.*is out of date")  # v0, as there is a v1

EXILE, ELITE = "beebworld/ExileFlight-v0", "beebworld/EliteDuel-v0"
CAVES, GAME = "beebworld/ExileFlight-v1", "beebworld/ExileGame-v0"
parametrize_envs = pytest.mark.parametrize("name", [EXILE, CAVES, GAME, ELITE])


@parametrize_envs
@pytest.mark.filterwarnings("error", "ignore:.*is out of date")
def test_passes_gymnasium_env_checker(name):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


@parametrize_envs
def test_vector_env_matches_sync_vector_env(name):
    actual_envs, expected_envs = (
        gymnasium.make_vec(name, 5, mode, max_episode_steps=25, render_mode="rgb_array")
        for mode in ("vector_entry_point", "sync"))
    observations = actual_envs.reset(seed=3)[0]
    assert np.array_equal(observations, expected_envs.reset(seed=3)[0])
    assert (len(np.unique(observations, axis=0)) > 2) == (name != GAME)  # which has one start
    actual_envs.action_space.seed(1)
    truncation_count = 0
    for _ in range(80):
        actions = actual_envs.action_space.sample()
        results = actual_envs.step(actions)
        for actual, expected in zip(results[:4], expected_envs.step(actions)):
            assert np.array_equal(actual, expected)
        assert results[0] in actual_envs.observation_space
        truncation_count += results[3].sum()
    assert truncation_count >= 5
    assert np.array_equal(actual_envs.render(), expected_envs.render())


def fly_towards_target(observation):
    x_error, y_error = observation[:2] * 32 - observation[2:4] * 4
    return (0 if abs(x_error) < 0.1 else 1 if x_error < 0 else 2) + (3 if y_error < 0 else 0)


def choose_attack(observation):
    x, y, z = observation[:3]
    roll = 0 if abs(x) < 0.02 else 2 if x * y > 0 else 1
    pitch = 0 if abs(y) < 0.01 and z > 0 else 1 if y > 0 else 2
    return np.array([roll, pitch, 0, int(z > 0.99)])


def run_episode(env, policy, seed):
    observation, total = env.reset(seed=seed)[0], 0
    while True:
        observation, reward, terminated, truncated, info = env.step(policy(observation))
        total += reward
        if terminated or truncated:
            return info["is_success"], total


@pytest.mark.parametrize("name, policy, idle_action, ticks", [
    (EXILE, fly_towards_target, 0, 4), (ELITE, choose_attack, [0] * 4, 1)])
def test_simple_policy_outscores_idle_policy(name, policy, idle_action, ticks):
    env = gymnasium.make(name, ticks_per_step=ticks, max_episode_steps=1500 // ticks)
    policy_results = np.array([run_episode(env, policy, seed) for seed in range(8)])
    idle_results = np.array([run_episode(env, lambda _: idle_action, seed) for seed in range(8)])
    assert policy_results[:, 0].sum() >= 6 and idle_results[:, 0].sum() <= 2
    assert policy_results[:, 1].mean() > idle_results[:, 1].mean() + 1


@pytest.mark.parametrize("name, policy", [(EXILE, fly_towards_target), (ELITE, choose_attack)])
def test_command_replays_saved_episode(name, policy, tmp_path, run_command):
    env = gymnasium.make(name, max_episode_steps=30)
    run_episode(env, policy, 1)
    run_episode(env, policy, 2)
    env.unwrapped.world.save_run(tmp_path / "episode.json")
    saved_scene = run_command("run", tmp_path / "episode.json", "--save", "-").stdout
    assert json.loads(saved_scene) == env.unwrapped.world.to_scene()


@parametrize_envs
def test_accepts_real_games(name, real_games):
    env = gymnasium.make(name, games=real_games)
    env.reset(seed=0)
    env.step(env.action_space.sample())
    assert env.unwrapped.world.fingerprint != "built-in"


@pytest.mark.parametrize("name, action", [(EXILE, 9), (EXILE, -1), (EXILE, 0.5), (ELITE, [0, 0])])
def test_rejects_action_outside_space(name, action):
    env = gymnasium.make(name)
    env.reset()
    with pytest.raises(beebworld.Error, match="not in the action space"):
        env.step(action)


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_max_episode_steps_of_minus_one_means_no_limit(mode):
    envs = gymnasium.make_vec(EXILE, 2, mode, max_episode_steps=-1, target=(0, 0))
    envs.reset(seed=0)
    assert not any(envs.step(np.zeros(2, int))[3].any() for _ in range(250))


@pytest.mark.parametrize("max_steps", [0, -2])
def test_rejects_invalid_max_episode_steps(max_steps):
    with pytest.raises(beebworld.Error, match="max_episode_steps"):
        beebworld.envs.VectorEnvironment("ExileFlight", max_episode_steps=max_steps)


@pytest.mark.parametrize("name, action", [(EXILE, 4), (ELITE, [1, 1, 1, 1])])
def test_rewards_repeat_after_restore(name, action):
    env, envs = gymnasium.make(name), gymnasium.make_vec(name, 1)
    env.reset(seed=1)
    envs.reset(seed=1)
    start = env.unwrapped.world.copy()
    expected = [env.step(action)[1] for _ in range(150)]
    assert any(expected)
    env.unwrapped.world.restore(start)
    assert [env.step(action)[1] for _ in range(20)] == expected[:20]
    for _ in range(2):
        assert [envs.step(np.array([action]))[1][0] for _ in range(20)] == expected[:20]
        envs.unwrapped.batch[0].restore(start)


def test_reset_option_sets_target_for_one_episode():
    env, envs = gymnasium.make(EXILE), gymnasium.make_vec(EXILE, 2)
    default = env.reset(seed=1)[0]
    expected = gymnasium.make(EXILE, target=(150, 60)).reset(seed=1)[0]
    assert np.array_equal(env.reset(seed=1, options={"target": (150, 60)})[0], expected)
    assert np.array_equal(envs.reset(seed=1, options={"target": [150, 60]})[0], [expected] * 2)
    assert np.array_equal(env.reset(seed=1)[0], default) and not np.array_equal(default, expected)


@pytest.mark.parametrize("name, options", [
    (EXILE, {"taget": (1, 2)}), (EXILE, {"target": (1.5, 2)}), (EXILE, {"target": (1, 256)}),
    (EXILE, {"target": 3}), (ELITE, {"target": (1, 2)}), (EXILE, {"reset_mask": np.array([0, 1])}),
    (EXILE, {"reset_mask": np.array([True])})])
def test_rejects_invalid_reset_options(name, options):
    for env in (gymnasium.make(name).unwrapped, gymnasium.make_vec(name, 2)):
        with pytest.raises(beebworld.Error) as exception_info:
            env.reset(options=options)
        assert exception_info.value.key in options


def test_reset_mask_matches_sync_vector_env():
    def run_steps(mode):
        envs = gymnasium.make_vec(EXILE, 3, mode, max_episode_steps=6)
        envs.reset(seed=1)
        results = [envs.step(np.full(3, 4))[:4] for _ in range(3)]
        results += [envs.reset(seed=9, options={"reset_mask": np.array([False, True, False])})[:1]]
        results += [envs.step(np.full(3, 4))[:4] for _ in range(12)]
        return [[array.tolist() for array in result] for result in results]

    assert run_steps("vector_entry_point") == run_steps("sync")


@pytest.mark.parametrize("name", [EXILE, CAVES, GAME, ELITE])
@pytest.mark.parametrize("obs_type", ["rgb", "grayscale"])
def test_pixel_observation_is_the_screen(name, obs_type):
    env = gymnasium.make(name, obs_type=obs_type, render_mode="rgb_array")
    env.reset(seed=0)
    observation = env.step(env.action_space.sample())[0]
    expected = env.render() if obs_type == "rgb" else env.render() @ [0.299, 0.587, 0.114]
    assert observation in env.observation_space and observation.any()
    assert np.abs(observation.astype(float) - expected).max() <= 0.5


def to_lists(value):
    if isinstance(value, dict):
        return {key: to_lists(item) for key, item in value.items()}
    if isinstance(value, tuple) or getattr(value, "dtype", None) == object:
        return [to_lists(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("mode", ["SameStep", "Disabled"])
@pytest.mark.parametrize("name, obs_type", [(EXILE, "features"), (CAVES, "grayscale")])
def test_autoreset_mode_matches_sync_vector_env(mode, name, obs_type):
    def run_steps(envs):
        assert envs.metadata["autoreset_mode"].value == mode
        results = [envs.reset(seed=1)[0]]
        envs.step(np.full(3, 4))
        envs.reset(options={"reset_mask": np.array([True, False, False])})
        for _ in range(7):
            results.append(envs.step(np.full(3, 4)))
            if mode == "Disabled" and (has_ended := results[-1][2] | results[-1][3]).any():
                results.append(envs.reset(options={"reset_mask": has_ended})[0])
        return to_lists(tuple(results))

    options = {"max_episode_steps": 3, "obs_type": obs_type}
    assert (run_steps(gymnasium.make_vec(name, 3, autoreset_mode=mode, **options))
            == run_steps(gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options)))


def test_disabled_autoreset_rejects_step_after_ending():
    envs = gymnasium.make_vec(EXILE, 2, autoreset_mode="Disabled", max_episode_steps=1)
    envs.reset(seed=0)
    envs.step(np.zeros(2, int))
    with pytest.raises(beebworld.Error, match=r"\[0, 1\] need a reset"):
        envs.step(np.zeros(2, int))


@pytest.mark.parametrize("probability", [0, 0.25, 0.6])
def test_sticky_action_repeats_at_the_given_rate(probability):
    env = gymnasium.make(EXILE, ticks_per_step=1, repeat_action_probability=probability).unwrapped
    env.reset(seed=0)
    left, repeat_count = env.world.key_mask("left"), 0
    for _ in range(1000):
        previous_keys = env.world["player.keys"]
        env.step(2 if previous_keys == left else 1)
        repeat_count += env.world["player.keys"] == previous_keys
    assert repeat_count == pytest.approx(1000 * probability, rel=0.15)


def test_action_meanings_name_the_keys_pressed():
    env = gymnasium.make(GAME, repeat_action_probability=0).unwrapped
    meanings, pressed_keys = env.get_action_meanings(), 0
    assert len(set(meanings)) == env.action_space.n and meanings[:2] == ["NOOP", "LEFT"]
    for action in range(env.action_space.n):
        env.reset()
        env.step(action)
        pressed_keys |= env.world["player.keys"]
        if meanings[action] == "UPLEFTBOOST":
            assert env.world["player.keys"] == env.world.key_mask(["up", "left", "boost"])
    assert pressed_keys == env.world.key_mask(env.world.key_names)
    assert gymnasium.make_vec(ELITE, 1).get_action_meanings()[3] == ["NOOP", "FIRE"]


def test_full_action_space_has_a_flag_for_each_key():
    env = gymnasium.make(EXILE, full_action_space=True).unwrapped
    env.reset(seed=0)
    env.step(np.isin(env.get_action_meanings(), ["LIE_DOWN", "LOOK_DOWN"]))
    assert env.world["player.keys"] == env.world.key_mask(["lie-down", "look-down"])
    with pytest.raises(beebworld.Error, match="not in the action space"):
        env.step(np.full(env.action_space.n, 257))


@pytest.mark.parametrize("option, value", [
    ("obs_type", "pixels"), ("repeat_action_probability", 1), ("repeat_action_probability", "0.2"),
    ("repeat_action_probability", float("nan")), ("autoreset_mode", "never")])
def test_rejects_invalid_option(option, value):
    with pytest.raises(beebworld.Error) as exception_info:
        gymnasium.make_vec(EXILE, 1, **{option: value})
    assert exception_info.value.key == option


def test_terrain_window_agrees_with_the_engine():
    env = gymnasium.make(CAVES).unwrapped
    window = env.reset(seed=4)[0][8:8 + 17 * 17].reshape(17, 17)
    x, y = (env.world[f"objects[0].{axis}"] // 128 - 8 for axis in "xy")
    tiles = env.world.read_level().tiles & 0x3f
    window_tiles = tiles[np.ix_((y + np.arange(17)) // 2, (x + np.arange(17)) // 2)]
    assert window[8, 8] == 0 and window.max() == 1
    assert not window[window_tiles == 0x19].any()  # open space


def test_depth_feature_follows_a_flood():
    env = gymnasium.make(GAME).unwrapped
    env.reset(seed=0)
    env.world["world.waterlines[1]"] = env.world["objects[0].y"] - 0x400  # floods every column
    depth = env.step(0)[0][8 + 17 * 17] * 8 * 256
    assert depth == env.world["objects[0].y"] - env.world["world.waterlines[1]"]


@parametrize_envs
def test_pickled_env_continues_identically(name):
    env = gymnasium.make(name).unwrapped
    env.reset(seed=2)
    env.action_space.seed(2)
    actions = [env.action_space.sample() for _ in range(40)]
    env.step(actions[0])
    copy = pickle.loads(pickle.dumps(env))
    assert to_lists(tuple(map(copy.step, actions))) == to_lists(tuple(map(env.step, actions)))


def test_random_policy_seldom_wins_cave_flight():
    env = gymnasium.make(CAVES)
    env.action_space.seed(0)
    assert len({env.reset(seed=seed)[0][:2].tobytes() for seed in range(20)}) > 15
    assert sum(run_episode(env, lambda _: env.action_space.sample(), seed)[0]
               for seed in range(10)) <= 1


def test_game_rewards_each_kind_of_progress_once():
    env = gymnasium.make(GAME).unwrapped
    env.reset(seed=0)
    env._episodes.ticks_per_step = 0

    def get_score():
        return env._episodes.hold_keys(np.zeros(1, np.int64))["score"][0]

    def measure_reward(path, value):
        previous_score = get_score()
        env.world[path] = value
        return get_score() - previous_score

    door = next(fixture for fixture in env.world.read_level().fixtures if fixture.open is False)
    site = f"level.sites[{door.site}]"
    closed, item_index = env.world[site], env.world["kit.collected"].argmin()
    assert [measure_reward(site, closed ^ bit) for bit in (2, 0, 2)] == pytest.approx([1, 0, 0])
    assert [measure_reward("objects[0].y", y) for y in (0x9000, 0x9100, 0x9000, 0x1000)
            ] == pytest.approx([0.01, 0.01, 0, 0])
    assert measure_reward(f"kit.collected[{item_index}]", 255) == pytest.approx(10)
    assert measure_reward("story.ship_leaving", 1) == pytest.approx(100)


@pytest.mark.parametrize("options, expected", [
    ({}, True), ({"obs_type": "grayscale"}, False), ({"render_mode": "rgb_array"}, False)])
def test_exile_is_headless_only_without_pixels(options, expected):
    assert gymnasium.make(CAVES, **options).unwrapped.world.headless == expected
    assert gymnasium.make_vec(CAVES, 2, **options).unwrapped.batch[1].headless == expected
