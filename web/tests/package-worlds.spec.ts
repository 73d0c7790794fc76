// The npm package's worlds: fields, copies, snapshots, pictures and sound.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type * as Package from "../src/package/index";
import { buildDirectory, expect, runCommand, test } from "./fixture";

const { open } = (await import(
  pathToFileURL(`${buildDirectory}/package/index.js`).href
)) as typeof Package;
const SURFACE = { world: "exile", start: "surface" };
const FLIGHT = { world: "elite", start: "Lave" };

for (const scene of [SURFACE, FLIGHT])
  test(`${scene.world}'s single ticks and samples match the command`, async () => {
    const keys = scene === SURFACE ? ["left", "up", "whistle-1"] : ["roll-left", "fire"];
    const path = test.info().outputPath("sound.wav");
    const source = JSON.stringify({ ...scene, steps: [{ tick: 60, keys }] });
    const expected = runCommand(["run", "-", "--save", "-", "--wav", path], source);
    const world = await open(scene);
    expect(() => world.readAudio()).toThrow("startAudio");
    expect(() => world.startAudio(100)).toThrow("8000");
    world.startAudio();
    const chunks = [];
    for (const count of [1, 1, 0, 1, 57]) {
      expect(world.tick(count, keys)).toBe(true);
      chunks.push(new Uint8Array(world.readAudio().buffer));
    }
    const wavSamples = readFileSync(path).subarray(44);
    expect(world.save()).toEqual(JSON.parse(expected));
    expect(wavSamples.some(Boolean)).toBe(true);
    expect(Buffer.concat(chunks).equals(wavSamples)).toBe(true);
  });

test("tick rejects invalid arguments, changing nothing, and reports the end of a run", async () => {
  const world = await open("docking");
  const state = world.save();
  for (const count of [-1, 1.5, NaN, 2 ** 32 + 1, 2e9])
    expect(() => world.tick(count)).toThrow("tick");
  expect(() => world.tick(1, ["fier"])).toThrow('did you mean "fire"');
  expect(world.save()).toEqual(state);
  expect(world.step({ tick: 1, keys: ["dock"] })).toBeDefined();
  expect(world.tick(100_000)).toBe(false);
  const game = await open(SURFACE);
  game.set("objects[0].y", 0);
  expect(() => game.tick()).toThrow("needs the player");
});

test("get and set access fields by path, also after a change of form", async () => {
  const world = await open("boulder-shaft");
  world.tick(5);
  expect(world.get("objects[1].vy")).toBe(5);
  world.set("objects[1].vy", -9);
  expect(() => world.set("objects[1].vy", 300)).toThrow("127");
  expect(() => world.get("objects[1].vz")).toThrow(
    expect.objectContaining({ name: "BeebworldError" }),
  );
  expect(world.get("objects[1].vy")).toBe(-9);
  const bubble = await open({ world: "elite", flight: false });
  const copy = bubble.copy();
  bubble.step({ start: "Lave" });
  expect(bubble.get("flight.fuel")).toBe(70);
  bubble.restore(copy);
  expect(() => bubble.get("flight.fuel")).toThrow("flight");
});

test("copies are independent, and restore and snapshots continue exactly", async () => {
  const world = await open(SURFACE);
  world.tick(20, ["left"]);
  const [copy, snapshot, state] = [world.copy(), world.snapshot(), world.save()];
  world.step({ paint: { x: 1, y: 1, rows: ["9e"] } });
  world.tick(30, ["up"]);
  expect(copy.save()).toEqual(state);
  const [unrelated, reopened] = [await open("shuffle"), await open(snapshot)];
  world.restore(copy);
  unrelated.restore(copy);
  copy.tick(30, ["right"]);
  for (const other of [world, unrelated, reopened]) {
    other.tick(30, ["right"]);
    expect(other.snapshot()).toEqual(copy.snapshot());
  }
  expect(world.save()).toEqual(copy.save());
  copy.free();
  copy.free();
  for (const use of [() => copy.tick(), () => copy.save(), () => world.restore(copy)])
    expect(use).toThrow("freed");
  expect(world.tick()).toBe(true);
});

test("pictures have the requested size, and share no pixels unless asked", async () => {
  const [world, physics] = [await open(SURFACE), await open("splash")];
  const getSize = ({ width, height, data }: Package.Picture) => [
    width,
    height,
    data.length / width / height,
  ];
  const first = world.picture();
  const firstPixels = first.data.slice();
  expect(getSize(first)).toEqual([256, 256, 4]);
  expect(getSize(world.picture({ width: 800 }))).toEqual([768, 768, 4]);
  expect(getSize(physics.picture())).toEqual([640, 400, 4]);
  expect(getSize(physics.picture({ width: 99, height: 50 }))).toEqual([99, 50, 4]);
  expect(() => world.picture({ height: 0 })).toThrow("height is 0");
  world.tick(40, ["left", "up"]);
  const later = world.picture();
  expect(Buffer.from(later.data).equals(Buffer.from(firstPixels))).toBe(false);
  expect(Buffer.from(first.data).equals(Buffer.from(firstPixels))).toBe(true);
  expect(world.picture({ data: first.data }).data === first.data).toBe(true);
  expect(Buffer.from(first.data).equals(Buffer.from(later.data))).toBe(true);
});

test("readLevel and inspect match the command", async () => {
  const world = await open(SURFACE);
  const start = world.copy();
  const { tiles, fixtures } = world.readLevel();
  expect([tiles.length, fixtures.some(({ kind }) => kind === "door")]).toEqual([65_536, true]);
  const expected = JSON.parse(runCommand(["inspect", "-", "--json"], JSON.stringify(SURFACE)));
  expect(world.inspect()).toEqual(expected);
  world.tick(2, ["retrieve"]);
  expect(world.inspect(start)).toHaveProperty("changes");
});
