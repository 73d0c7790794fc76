import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import beebworld
from beebworld._search import find_unmet_goals

GOALS = ["tile=166,73", "collect=inactive-grenade and tile=158,72"]


def find_test_route(**options):
    return beebworld.find_route(beebworld.load("jetpack"), GOALS, seed=3, shortening_passes=1,
                                **options)


@pytest.fixture(scope="module")
def expected_route():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("BEEBWORLD_GAME", raising=False)
        return find_test_route(jobs=1)


def test_route_replays_to_each_goal(expected_route):
    assert expected_route.found and expected_route.goal_ticks[-1] == expected_route.ticks
    world = beebworld.load(expected_route.world.to_run())
    tiles = {}
    for step in world.steps:
        for _ in range(step["tick"]):
            world.tick(1, step.get("keys", ()))
            tiles[world.ticks] = world["objects[0].x"] // 256, world["objects[0].y"] // 256
    for tick, expected_tile in zip(expected_route.goal_ticks, [(166, 73), (158, 72)], strict=True):
        assert tiles[tick] == pytest.approx(expected_tile, abs=1)
    assert world.hash() == expected_route.world.hash()


def test_unmet_goals_follow_a_prefix_of_the_route(expected_route):
    start = beebworld.load("jetpack")
    masks = [start.key_mask(step.get("keys", ())) for step in expected_route.world.to_run()["steps"]
             for _ in range(step["tick"])]
    first_tick = expected_route.goal_ticks[0]
    assert find_unmet_goals(start, masks[:first_tick - 1], GOALS) == GOALS
    assert find_unmet_goals(start, masks[:first_tick], GOALS) == GOALS[1:]


def test_command_finds_same_route(expected_route, run_command):
    result = run_command("search", "jetpack", "--goal", GOALS[0], "--goal", GOALS[1], "--seed", 3,
                         "--shorten", 1)
    assert json.loads(result.stdout) == expected_route.world.to_run()


def test_executor_finds_same_route(expected_route):
    with ThreadPoolExecutor(2) as executor:
        actual = find_test_route(executor=executor, jobs=5)
    assert actual.world.to_run() == expected_route.world.to_run()


def test_dask_cluster_finds_same_route(expected_route):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1",
                                  dashboard_address=None) as cluster:
        with distributed.Client(cluster) as client:
            actual = find_test_route(executor=client.get_executor(), jobs=2)
    assert actual.world.to_run() == expected_route.world.to_run()
    assert actual.simulated_ticks == expected_route.simulated_ticks


def test_interrupted_search_resumes_from_checkpoint(expected_route, tmp_path):
    def interrupt(progress):
        if progress.met_goal_count:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_test_route(checkpoint=tmp_path / "search", on_progress=interrupt)
    resumed_ticks = []
    actual = find_test_route(checkpoint=tmp_path / "search",
                             on_progress=lambda state: resumed_ticks.append(state.simulated_ticks))
    assert actual.world.to_run() == expected_route.world.to_run()
    first_round = find_test_route(on_progress=lambda progress: False)
    assert resumed_ticks[0] > first_round.simulated_ticks


def test_failed_search_reports_nearest_state():
    route = beebworld.find_route(beebworld.load("jetpack"), "tile=104,224", max_ticks=12000)
    assert not route and route.goal_ticks == [] and 0 < route.simulated_ticks <= 12000
    assert "In the nearest state the player is at" in route.description
    assert route.draw_png().startswith(b"\x89PNG")


def test_plan_error_has_location(tmp_path):
    (tmp_path / "plan.txt").write_text("tile=166,73\ncollect=boster\n")
    with pytest.raises(beebworld.Error, match='plan.txt:2:1: .*did you mean "booster"'):
        beebworld.find_route(beebworld.load("jetpack"), plan=tmp_path / "plan.txt")


@pytest.mark.parametrize("options", [{"seed": -1}, {"jobs": 0}, {"max_memory_mb": 2**32 + 64}])
def test_option_out_of_range_is_rejected(options):
    with pytest.raises(beebworld.Error, match=next(iter(options))):
        beebworld.find_route(beebworld.load("jetpack"), "won", **options)
