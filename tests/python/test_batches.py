import pickle
import signal
import threading

import numpy as np
import pytest

import beebworld


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name, path", [("jetpack", "objects.x"), ("pirate-ambush", "ships.nose")])
def test_batch_matches_individual_ticks(name, path, threads):
    start = beebworld.load(name)
    batch = beebworld.Batch(start, 37, threads=threads)
    single_worlds = [start.copy() for _ in batch]
    for keys in np.random.default_rng(1).integers(0, 16, (30, 37)):
        assert batch.tick(4, keys, events=True) == [
            world.tick(4, mask) for world, mask in zip(single_worlds, keys)]
    assert [world.to_run() for world in batch] == [world.to_run() for world in single_worlds]
    assert len({world.hash() for world in batch}) > 30
    assert np.array_equal(batch[path], [world[path] for world in single_worlds])
    assert np.array_equal(pickle.loads(pickle.dumps(batch))[path], batch[path])
    assert start.ticks == 0 and not batch.over.any()


def test_accepts_masks_booleans_and_names():
    start = beebworld.load("jetpack")
    mask = start.key_mask(["up", "left"])
    row = [name in ("up", "left") for name in start.key_names]
    expected = start.copy()
    expected.tick(9, mask)
    for keys in (mask, [mask] * 2, np.full(4, mask, np.uint64)[::2], [row] * 2, ["up", "left"],
                 {"up", "left"}, iter(["up", "left"])):
        batch = beebworld.Batch(start, 2)
        batch.tick(9, keys)
        assert [world.hash() for world in batch] == [expected.hash()] * 2


@pytest.mark.parametrize("keys", [[1, 2, 3], [1], [0.5, 1], [-1, 0], [0, 1 << 32], ["upp"], None,
                                  {"left": False}, {}, True, [True, False], b"\1\2", [[1], []]])
def test_invalid_keys_tick_no_world(keys):
    batch = beebworld.Batch(beebworld.load("jetpack"), 2)
    with pytest.raises((beebworld.Error, TypeError)):
        batch.tick(1, keys)
    assert batch[0].ticks == batch[1].ticks == 0


def test_rejects_empty_duplicate_or_mixed_worlds():
    world = beebworld.load("jetpack")
    for worlds in ([], [world, world], [world, beebworld.load("splash")]):
        with pytest.raises(beebworld.Error):
            beebworld.Batch(worlds)


def test_long_tick_numbers_events_from_its_start():
    start = beebworld.load("jetpack", record=False)
    start.tick(1, "weapon-1")
    expected = start.copy().tick(200, ["up", "left"])
    actual = beebworld.Batch(start, 600).tick(200, ["up", "left"], events=True)
    assert actual[0] == actual[-1] == expected and expected[-1]["tick"] > 170


def test_keyboard_interrupt_stops_tick():
    batch = beebworld.Batch(beebworld.load("jetpack"), 4)
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        batch.tick(1_000_000_000)
    signal.signal(signal.SIGINT, previous_handler)
    assert len({world.ticks for world in batch}) == 1 and batch[0].ticks < 1_000_000_000


def test_tick_releases_gil():
    batch = beebworld.Batch(beebworld.load("jetpack"), 2)
    thread = threading.Thread(target=batch.tick, args=(20000,))
    thread.start()
    with pytest.raises(RuntimeError, match="being ticked"):
        while thread.is_alive():
            batch[0].hash()
    thread.join()
    assert batch[0].ticks == 20000
