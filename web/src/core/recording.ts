// A serialisable run: its initial scene and its steps. Each tick and each edit is one step.
import { type Engine, EngineError, hasErrorCode, type Payload } from "./engine";
import type { Json, Responses } from "./responses";
import type { ShipId } from "./ship-ids";
import type { SlotChange } from "./slot-changes";

export const BUILT_IN = "built-in";
/** Eleven hours of play. A longer run opens at its start, so that the page stays responsive. */
export const MAX_REPLAY_STEPS = 1_000_000;

/** The external input to a tick. Only a recording of real play has `timing`. */
export interface TickInput {
  keys: string[];
  timing?: Json;
}

export interface EditEntry {
  edit: Json;
  /** Elite only: the ship in each slot that `edit` names. Absent until the edit has first run. */
  ships?: (ShipId | null)[];
  /** Why the bubble refused the ship that `edit` adds, when it last ran. */
  refusal?: string;
}

/** `skipped` is set if the engine rejected the edit or the keys when they last ran. */
export type RecordingEntry = Readonly<
  (({ ticks: number } & TickInput) | EditEntry) & { skipped?: boolean }
>;

/** A saved state, from which later steps are replayed. */
export interface Keyframe {
  stepIndex: number;
  tick: number;
  ended: boolean;
  scene: string;
}

export interface Recording {
  start: Json;
  /** The fingerprint of the game data. If absent, a loaded game is preferred to built-in data. */
  data?: string;
  entries: RecordingEntry[];
  stepIndex: number;
  /** The slots of the original scene whose ships a change of version left out of `start`. */
  omittedSlots?: number[];
  /** Results of replaying so far, which make reopening faster. */
  replayCache?: { maxStepIndex: number; slotChanges: SlotChange[]; keyframe: Keyframe };
}

export const getEntryLength = (entry: RecordingEntry): number =>
  "edit" in entry ? 1 : entry.ticks;

export const getTotalLength = (entries: RecordingEntry[]): number =>
  entries.reduce((sum, entry) => sum + getEntryLength(entry), 0);

export const createTickStep = ({ keys, timing }: TickInput, tick = 1): Json => ({
  tick,
  ...(keys.length > 0 && { keys }),
  ...(timing && { timing }),
});

export const createStep = (entry: RecordingEntry, ticks = getEntryLength(entry)): Json =>
  "edit" in entry ? entry.edit : createTickStep(entry, ticks);

/** Returns the steps of `recording` for a replay from `start`, with no result of an earlier one. */
export function createReplay(recording: Recording, start = recording.start): Recording {
  const { stepIndex, omittedSlots } = recording;
  const entries = recording.entries.map((entry) => ({
    ...entry,
    skipped: undefined,
    refusal: undefined,
  }));
  return { start, entries, stepIndex, omittedSlots };
}

/** A scene that was saved on the built-in data is read on it, even if its game is loaded. */
function readScene(engine: Engine, source: Payload, name?: string): Responses["read-scene"] {
  try {
    return engine.sendCommand("read-scene", { name }, source);
  } catch (error) {
    if (!hasErrorCode(error, "built_in_data_required")) throw error;
    return engine.sendCommand("read-scene", { name, useGames: false }, source);
  }
}

/** Returns whether `scene` has a level of its own whose `fingerprint` needs no game. */
export function isBuiltInLevel(engine: Engine, scene: Json, fingerprint: string): boolean {
  try {
    return (
      "map" in scene &&
      engine.sendCommand("read-scene", { useGames: false }, scene).fingerprint === fingerprint
    );
  } catch (error) {
    if (error instanceof EngineError) return false;
    throw error;
  }
}

/** Returns the error that opening `source` would throw, or undefined if it opens. */
export function findSceneError(engine: Engine, source: Payload): EngineError | undefined {
  try {
    readScene(engine, source);
    return undefined;
  } catch (error) {
    if (error instanceof EngineError) return error;
    throw error;
  }
}

/** Throws if `source` is invalid. `name` is its file name; omit it for JSON that the page generated. */
export function readRecording(engine: Engine, source: Payload, name?: string): Recording {
  const { scene, steps } = readScene(engine, source, name);
  const { data, ...start } = scene;
  delete start.steps;
  delete start.results;
  const entries = steps.map(({ step, tickCount }): RecordingEntry => {
    const { keys = [], timing } = step as Partial<TickInput>;
    return tickCount ? { ticks: tickCount, keys, timing } : { edit: step };
  });
  return { start, data: data as string | undefined, entries, stepIndex: 0 };
}
