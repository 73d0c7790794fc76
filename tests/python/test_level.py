"""The level's model and the inspection of a world."""
import pytest

import beebworld

SCENE = {"world": "exile", "start": "surface"}


def test_level_follows_the_state() -> None:
    world = beebworld.load(SCENE, games=beebworld.BUILT_IN_DATA)
    previous, level = world.copy(), world.read_level()
    hatch = level.links[0].target
    assert (level.links[0].source.kind, hatch.key, hatch.open) == ("switch", "cyan-key", False)
    assert level.tiles[hatch.y, hatch.x] == 3
    assert [line.first_x for line in level.waterlines] == [0, 84, 116, 160]

    world[f"level.sites[{hatch.site}]"] |= 2
    world["kit.collected[0]"] = 255
    assert world.read_level().links[0].target.open
    report = world.inspect(previous)
    assert report["gained"] == ["cyan-key"]
    assert report["doors_opened"] == [{"type": "metal-hatch", "x": hatch.x, "y": hatch.y}]
    assert "cyan-key" in world.describe(previous)


def test_elite_has_no_level() -> None:
    with pytest.raises(beebworld.Error, match="only Exile has a level"):
        beebworld.load({"world": "elite"}, games=beebworld.BUILT_IN_DATA).read_level()
