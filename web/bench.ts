// Times each feature of the npm package, as a multiple of the work under it.
// Usage: node bench.ts DIRECTORY, where DIRECTORY/package is the built package. With Exile in
// BEEBWORLD_GAME and BEEBWORLD_SAVES set, it also times a saved game.
import { globSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Package from "./src/package/index.ts";
import type { World } from "./src/package/index.ts";

const packageUrl = pathToFileURL(resolve(process.argv[2] ?? "../build", "package/index.js"));
const { open } = (await import(packageUrl.href)) as typeof Package;

/** Each run of ticks has this length and starts from the same state, so all do the same work. */
const RUN_TICKS = 200;
const SAMPLE_MICROSECONDS = 8000;
const SAMPLE_COUNT = 7;
/** New memory costs more until the collector recycles it, so a mean covers this many bytes. */
const PICTURE_BYTES = 1e9;
const PICTURE_PARTS = 20;

/** Linux updates a single thread's usage only every few milliseconds. */
function getCpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** Returns the mean CPU time of `action` over one sample, in microseconds. */
function measureAction(action: () => unknown): number {
  const startTime = getCpuMicroseconds();
  let [callCount, elapsed] = [0, 0];
  for (let batchSize = 1; elapsed < SAMPLE_MICROSECONDS; batchSize = Math.ceil(callCount / 2)) {
    for (let i = 0; i < batchSize; i++) action();
    callCount += batchSize;
    elapsed = getCpuMicroseconds() - startTime;
  }
  return elapsed / callCount;
}

function sampleMedian(takeSample: () => number): number {
  const samples = Array.from({ length: SAMPLE_COUNT }, takeSample).sort((a, b) => a - b);
  return samples[SAMPLE_COUNT >> 1] ?? NaN;
}

/** Returns the time of each feature in ticks, by its label. */
function measureFeatures(world: World, path: string, keys: string[]): Record<string, number> {
  world.tick(10);
  const [start, audible] = [world.copy(), world.copy()];
  const { data } = world.picture();
  audible.startAudio();
  const measureTick = (runTicks: () => unknown, subject = world): number =>
    measureAction(() => (subject.restore(start), runTicks())) / RUN_TICKS;
  const measureBulkTick = (): number => measureTick(() => world.tick(RUN_TICKS, keys));
  // Each sample is paired with one of the ticks, since the processor's speed drifts.
  const compareTicks = (runTicks: () => unknown, subject = world): number =>
    sampleMedian(() => measureTick(runTicks, subject) / measureBulkTick());
  const compareCall = (action: () => unknown): number =>
    sampleMedian(() => measureAction(action) / measureBulkTick());
  const comparePictures = (options?: Package.PictureOptions): number => {
    let [count, ticks] = [0, 0];
    for (let part = 0; part < PICTURE_PARTS; part++) {
      const startTime = getCpuMicroseconds();
      for (let size = 0; size < PICTURE_BYTES / PICTURE_PARTS; count++)
        size += world.picture(options).data.length;
      ticks += (getCpuMicroseconds() - startTime) / measureBulkTick();
    }
    return ticks / count;
  };
  // This gives the compiler time to optimise the engine.
  sampleMedian(measureBulkTick);
  return {
    "a tick in bulk, in µs": sampleMedian(measureBulkTick),
    "tick(1)": compareTicks(() => {
      for (let i = 0; i < RUN_TICKS; i++) world.tick(1, keys);
    }),
    "tick(1), then get()": compareTicks(() => {
      for (let i = 0; i < RUN_TICKS; i++) {
        world.tick(1, keys);
        world.get(path);
      }
    }),
    "tick(1), then readAudio()": compareTicks(() => {
      for (let i = 0; i < RUN_TICKS; i++) {
        audible.tick(1, keys);
        audible.readAudio();
      }
    }, audible),
    "ticks, then one readAudio()": compareTicks(
      () => (audible.tick(RUN_TICKS, keys), audible.readAudio()),
      audible,
    ),
    "picture()": comparePictures(),
    "picture({ data })": compareCall(() => world.picture({ data })),
    "picture({ width: 768 })": comparePictures({ width: 768 }),
    "set()": compareCall(() => world.set(path, 1)),
    "copy(), then free()": compareCall(() => world.copy().free()),
    "restore()": compareCall(() => world.restore(start)),
    "snapshot()": compareCall(() => world.snapshot()),
    "save()": compareCall(() => world.save()),
    "readLevel()": world.save().world === "exile" ? compareCall(() => world.readLevel()) : NaN,
    "inspect()": compareCall(() => world.inspect()),
  };
}

/** Returns the last of the user's saved games that opens, or undefined. */
async function openSavedGame(): Promise<World | undefined> {
  const { BEEBWORLD_GAME = "", BEEBWORLD_SAVES } = process.env;
  const paths = BEEBWORLD_GAME.split(delimiter).filter(Boolean);
  if (!paths.length || !BEEBWORLD_SAVES) return undefined;
  const games = paths.map((name) => ({ name, bytes: readFileSync(name) }));
  for (const path of globSync(`${BEEBWORLD_SAVES}/*.ssd`).sort().reverse())
    for (const name of ["38", "20", "10"]) {
      const saves = { name: path, bytes: readFileSync(path) };
      const world = await open(name, { games: [...games, saves] }).catch(() => undefined);
      if (world) return world;
    }
  return undefined;
}

const [EXILE_FIELD, ELITE_FIELD] = ["objects[1].vx", "player.speed"];
const cases: [label: string, world: World | undefined, path: string, keys: string[]][] = [
  ["1 boulder", await open("boulder-shaft"), EXILE_FIELD, []],
  ["15 objects", await open("bench-cavern"), EXILE_FIELD, []],
  ["adventure", await open("adventure"), "objects[0].vx", ["right", "up"]],
  ["saved game", await openSavedGame(), "objects[0].vx", ["right", "up"]],
  ["Elite flight", await open({ world: "elite", start: "Lave" }), ELITE_FIELD, ["fire"]],
  ["20 ships", await open("full-bubble"), ELITE_FIELD, []],
];
const columns = cases.flatMap(([label, world, path, keys]) =>
  world ? [{ label, ratios: measureFeatures(world, path, keys) }] : [],
);

const formatRatio = (ratio = NaN): string =>
  isNaN(ratio) ? "-" : ratio.toFixed(ratio < 10 ? 2 : 0);
const printRow = (label: string, cells: string[]): void => {
  console.log(label.padEnd(28) + cells.map((cell) => cell.padStart(13)).join(""));
};
printRow(
  "npm, in ticks of CPU time",
  columns.map(({ label }) => label),
);
for (const feature of Object.keys(columns[0]?.ratios ?? {}))
  printRow(
    feature,
    columns.map(({ ratios }) => formatRatio(ratios[feature])),
  );
