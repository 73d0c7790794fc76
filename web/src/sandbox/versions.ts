// Converts a run to another version of Elite. The engine's errors identify unsupported keys.
import type { Engine } from "../core/engine";
import { parseInteger } from "../core/fields";
import { mapMissileTarget, skipOmittedSlots } from "../core/ship-ids";
import type { Json } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { createReplay, findSceneError, type RecordingEntry } from "../core/recording";
import { describeError, VERSION_TITLES } from "../core/messages";

/** Keys that are specific to some versions, and whose meaning other fields have. */
const REDUNDANT_KEYS = /\.(block|heap|traits)$|^(vacated|ship_set)/;

/**
 * Deletes `path`, such as ships[2].block; a ship's type deletes the ship. False if it is absent.
 */
function deleteKeyPath(scene: Json, path: string): boolean {
  const keys = path.replace(/\.type$/, "").match(/[^.[\]]+/g) ?? [];
  const last = keys.pop() ?? "";
  const parent = keys.reduce(
    (node: Json | undefined, key) => node?.[key] as Json | undefined,
    scene,
  );
  if (!parent || !(last in parent)) return false;
  if (Array.isArray(parent)) parent.splice(Number(last), 1);
  else Reflect.deleteProperty(parent, last);
  return true;
}

const AI_ACTIVE = 128;
const NO_LOCK = 255;

function hasTraits(engine: Engine, version: unknown): boolean {
  const scene = {
    world: "elite",
    version,
    ships: [{ type: "viper", position: [0, 0, 999], traits: ["hostile"] }],
  };
  return !findSceneError(engine, scene);
}

/**
 * A version with traits marks a hostile ship with one, and may leave a peaceful ship's tactics on.
 * In a version without, any ship or station whose tactics are on attacks.
 */
function convertHostility(ship: Json, targetHasTraits: boolean): void {
  const { type, ai, traits } = ship;
  if (typeof ai !== "number" || /^(planet|sun|missile|escape-pod)/.test(String(type))) return;
  if (targetHasTraits && type === "station") {
    Object.assign(ship, { ai: ai | AI_ACTIVE, traits: ai & AI_ACTIVE ? ["hostile"] : [] });
  } else if (!targetHasTraits && (Array.isArray(traits) || type === "station")) {
    const isHostile = Array.isArray(traits) && traits.includes("hostile");
    ship.ai = isHostile ? ai : ai & ~AI_ACTIVE;
  }
  if (ship.ai !== ai) delete ship.block;
}

interface Conversion {
  start: Json;
  omittedSlots: number[];
  warnings: string[];
}

function expandScene(engine: Engine, scene: Json): Json {
  const { result } = engine.sendCommand("run-scene", { useGames: false }, scene);
  return { ...result, data: undefined, results: undefined };
}

const getShips = ({ ships }: Json): Json[] => (Array.isArray(ships) ? (ships as Json[]) : []);

/** Makes the missiles and the missile lock of `scene` follow their targets to earlier slots. */
function renumberTargets(scene: Json, omittedSlots: number[]): void {
  const convertSlot = skipOmittedSlots.bind(null, omittedSlots);
  const player = scene.player as Json | undefined;
  const lockedSlot = parseInteger(player?.missile_lock);
  scene.ships = getShips(scene).map((ship) => mapMissileTarget(ship, convertSlot));
  if (player && lockedSlot < NO_LOCK)
    player.missile_lock = convertSlot(lockedSlot) < 0 ? null : convertSlot(lockedSlot);
}

/** Returns `scene` in `version`, with a warning for each ship that had to be omitted. */
function convertScene(engine: Engine, scene: Json, version: string): Conversion {
  const start: Json = { ...structuredClone(scene), version };
  const [originalShips, warnings] = [[...getShips(start)], [] as string[]];
  const targetHasTraits = hasTraits(engine, version);
  if (targetHasTraits !== hasTraits(engine, scene.version))
    for (const ship of originalShips) convertHostility(ship, targetHasTraits);
  for (let error; (error = findSceneError(engine, start));) {
    const path = error.details.key;
    // Only a full game can start from a system's name, so expand that to an explicit state.
    if (path === "start") return convertScene(engine, expandScene(engine, scene), version);
    const ship = getShips(start)[Number(/^ships\[(\d+)/.exec(path)?.[1])];
    if (!deleteKeyPath(start, path)) throw error;
    if (!ship || REDUNDANT_KEYS.test(path)) continue;
    const action = getShips(start).includes(ship) ? "changed" : "left out";
    warnings.push(`The ${String(ship.type)} is ${action}. ${describeError(error)}`);
  }
  // With `start`, the planet and the sun or station precede the listed ships.
  const firstSlot = "start" in scene ? 2 : 0;
  const omittedSlots = originalShips.flatMap((ship, index) =>
    getShips(start).includes(ship) ? [] : [firstSlot + index],
  );
  if (omittedSlots.length) renumberTargets(start, omittedSlots);
  return { start, omittedSlots, warnings };
}

const listRefusals = (entries: RecordingEntry[]): (string | undefined)[] =>
  entries.map((entry) => ("edit" in entry ? entry.refusal : undefined));

/** Reopens the run in `version`. Every step is retained, even one that `version` must skip. */
export function changeVersion(viewer: Viewer, version: string): void {
  viewer.timeline.identifyFutureShips();
  const { recording, presentation, modified } = viewer.captureRun();
  const originalStart = presentation.originalStart ?? recording.start;
  const { start, omittedSlots, warnings } = convertScene(viewer.engine, originalStart, version);
  const title = `${presentation.title.replace(/ \([^(]*\)$/, "")} (${version})`;
  const versionTitle = `${VERSION_TITLES[version] ?? version} version`;
  viewer.replayRun(
    {
      recording: { ...createReplay(recording, start), omittedSlots },
      presentation: { ...presentation, title, originalStart },
      modified,
    },
    `in the ${versionTitle}`,
  );
  const earlierRefusals = listRefusals(recording.entries);
  const refusals = listRefusals(viewer.timeline.getRecording().entries).filter(
    (refusal, index) => refusal && !earlierRefusals[index],
  );
  if (!warnings.length && !refusals.length) return;
  const reasons = [...new Set([...warnings, ...refusals])].join(" ");
  const text = `The ${versionTitle} cannot hold all of this scene; change back to have the rest. ${reasons}`;
  viewer.showMessage({ text, isError: true });
}
