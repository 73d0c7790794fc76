// The npm package's interface. It implements no rule of either game, and uses no file or DOM API.
import { startEngine } from "../core/embedded";
import { type Engine, EngineError } from "../core/engine";
import { BUILT_IN, createTickStep } from "../core/recording";
import { WorldHandle } from "./world";

/** A scene, a step or a step's result, as the manual's reference for scenes defines them. */
export type Json = Record<string, unknown>;

/** A file's contents: an ArrayBuffer, or any view of one, such as a Buffer or a DataView. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/**
 * A scene as an object or as JSON text; the name of a built-in scene, or of one in `games`; or the
 * contents of any file that the command opens, such as a saved game or an emulator's state.
 */
export type Scene = string | Json | Bytes;

export interface Options {
  /**
   * Your own copies of the games: discs, tapes, loose files or archives of them. If any are given,
   * they must include the scene's game.
   */
  games?: { name: string; bytes: Bytes }[];
  /** Exile's edition or Elite's version, as `--edition` takes it. A commander may require it. */
  edition?: string;
  /** The scene's file name, for errors. */
  name?: string;
}

/** One rule's contribution to a tick. */
export interface Stage {
  /** -1 if the stage applies to no slot. */
  slot: number;
  name: string;
  sentence: string;
}

/** A position in tiles. The manual's page on inspecting defines the members of a level. */
export interface Tile {
  x: number;
  y: number;
}

export type FixtureKind =
  | "door"
  | "switch"
  | "tripwire"
  | "transporter"
  | "nest"
  | "hive"
  | "turret"
  | "object"
  | "engine"
  | "wind";

/** A door, switch or other tile with state. An optional member is present if `kind` has it. */
export interface Fixture extends Tile {
  kind: FixtureKind;
  site: number;
  type: string | null;
  slot: number | null;
  removed: boolean;
  description: string;
  open?: boolean;
  broken?: boolean;
  locked?: boolean;
  key?: string | null;
  on?: boolean;
  destination?: [x: number, y: number];
  action?: "toggle" | "set" | "clear";
  switch_bits?: number;
  trigger_type?: string | null;
  spawn_type?: string;
  spawn_count?: number;
  wind?: [x: number, y: number];
}

/** A switch or tripwire and a fixture that it controls, as indices of `fixtures`. */
export interface Link {
  source: number;
  target: number;
  effect: string;
}

export interface Item extends Tile {
  type: string;
  location: "fixture" | "slot" | "distant" | "held" | "pocket";
  slot: number | null;
  equipment: boolean;
  portable: boolean;
}

export interface Waterline {
  first_x: number;
  last_x: number;
  y: number;
  target_y: number;
}

export interface Level {
  /** 256 rows of 256 tiles: the tile at (x, y) has the index y * 256 + x. */
  tiles: Uint8Array;
  fixtures: Fixture[];
  links: Link[];
  items: Item[];
  waterlines: Waterline[];
}

/** What `beebworld inspect --json` prints. The members from `held` on need Exile's whole game. */
export interface Inspection extends Record<string, unknown> {
  collected: string[];
  uncollected?: { type: string; x: number | null; y: number | null }[];
  held?: string | null;
  pockets?: string[];
  weapon?: string;
  energy?: Record<string, number>;
  teleports?: Tile[];
}

/** RGBA pixels, in the layout of `ImageData`. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

export interface PictureOptions {
  /**
   * The largest size, from 1 to 4,096. A screen is drawn at the largest integer scale that fits, and
   * by default at 256 pixels wide. Exile's physics alone gives its map, by default 640 by 400.
   */
  width?: number;
  height?: number;
  /** An earlier picture's `data`, which is overwritten and returned if it has the right length. */
  data?: Uint8ClampedArray;
}

export interface World {
  /** Runs `count` ticks with the named `keys` held. Returns false once the run has ended. */
  tick(count?: number, keys?: string[]): boolean;
  /** Runs `step`, such as `{ add: { ... } }`, and returns its result. An error changes nothing. */
  step(step: Json): Json;
  /** Returns the stages that the next tick would run with `keys` held. The world is unchanged. */
  explain(keys?: string[]): Stage[];
  /** Returns the field at `path`, such as "objects[1].vy". A flag is 0 or 1, and a choice an index. */
  get(path: string): number;
  /** Sets the field at `path`, as the step `set` does. An error changes nothing. */
  set(path: string, value: number | boolean | string | string[]): void;
  /** Returns an independent world in the same state. A world may have 65,536 copies at once. */
  copy(): World;
  /**
   * Gives this world the state of `source`, and discards its unread sound. It is fastest between
   * copies. Otherwise this world must have been opened with the games that `source` runs on.
   */
  restore(source: World): void;
  /**
   * Frees this world's memory now; it then cannot be used. The garbage collector does the same, but
   * only when the program returns to the event loop.
   */
  free(): void;
  /** Returns the current state as a scene. */
  save(): Json;
  /** Returns the state as a binary snapshot, which `open` and the command accept. */
  snapshot(): Uint8Array;
  /** Records the sound of each later tick at `sampleRate`: 8,000 to 192,000, by default 48,000. */
  startAudio(sampleRate?: number): void;
  /** Returns the mono samples of the ticks since `startAudio` or the last call. */
  readAudio(): Int16Array;
  /** Returns Exile's tiles, fixtures, wiring, items and waterlines in their present state. */
  readLevel(): Level;
  /** Returns what `beebworld inspect --json` prints, with the changes since `previous`. */
  inspect(previous?: World): Inspection;
  /** Draws the current state. */
  picture(options?: PictureOptions): Picture;
}

/** Every failure that the engine reports. Act on `code`; the wording of `message` may change. */
export class BeebworldError extends Error {
  override readonly name: string = "BeebworldError";
  /** A `bw_error_code` in lower case, such as "game_required" or "invalid_value". */
  readonly code: string = "";
  /** The name of the file that has the error, or "". */
  readonly path: string = "";
  /** The position in that file, counted from 1; 0 if unknown. */
  readonly line: number = 0;
  readonly column: number = 0;
  /** The JSON key that has the error, such as "objects[1].vy", or "". */
  readonly key: string = "";
}

const HINTS: Record<string, string> = {
  game_required: "; pass your copy of the game in options.games",
  game_as_scene: "; pass it in options.games",
  ambiguous:
    "; to open one scene of a file, pass the file in options.games and the name as the scene",
  edition_required: "; set options.edition",
  built_in_data_required: "; omit options.games",
};

const DEFAULT_SAMPLE_RATE = 48_000;
const MAX_PICTURE_SIDE = 4096;

/** Returns `error`, as a BeebworldError if it is the engine's. */
function convertError(error: unknown): unknown {
  if (!(error instanceof EngineError)) return error;
  const { code, key, reason, message, path, line, column } = error.details;
  // A position in JSON that this package generated would mean nothing to the caller.
  const text = error.fileName ? message : key ? `${key}: ${reason}` : reason;
  // An ambiguity at a line is in the JSON, and not a choice of scenes.
  const hint = code === "ambiguous" && line ? "" : (HINTS[code] ?? "");
  const location = error.fileName && { path, line, column };
  return Object.assign(new BeebworldError(text + hint), { code, key }, location);
}

/** Returns the result of `callback`, and converts an error that it throws. */
function convertErrors<Result>(callback: () => Result): Result {
  try {
    return callback();
  } catch (error) {
    throw convertError(error);
  }
}

/** Unlike `instanceof`, this also recognises a buffer from another realm. */
const isBytes = (value: unknown): value is Bytes =>
  ArrayBuffer.isView(value) || Object.prototype.toString.call(value).endsWith("ArrayBuffer]");

function toUint8Array(bytes: Bytes): Uint8Array {
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

/** Gives `engine` the games and the edition. Returns the index of each scene in them, by name. */
function applyOptions(engine: Engine, { games = [], edition }: Options): Map<string, number> {
  const gameSets = games.map(({ name, bytes }, i) => {
    if (!isBytes(bytes))
      throw new TypeError(`options.games[${i}].bytes must be an ArrayBuffer or a view of one`);
    return engine.sendCommand("add-game", { name }, toUint8Array(bytes));
  });
  engine.sendCommand("check-games");
  engine.sendCommand("choose-edition", { edition });
  return new Map(gameSets.at(-1)?.scenes.map(({ name, index }) => [name, index]));
}

/** Applies `options` to `engine`, and returns the contents of `scene`. */
function resolveScene(engine: Engine, scene: Scene, options: Options): string | Uint8Array {
  const entryIndices = applyOptions(engine, options);
  if (isBytes(scene)) return toUint8Array(scene);
  if (typeof scene !== "string") return JSON.stringify(scene);
  if (scene.includes("{")) return scene;
  const builtInScenes = new Map(Object.entries(engine.sendCommand("list-scenes")));
  const [source, index] = [builtInScenes.get(scene), entryIndices.get(scene)];
  if (source !== undefined) return source;
  if (index !== undefined) return engine.sendCommand("get-scene-entry", { index }).source;
  const names = [...builtInScenes.keys(), ...entryIndices.keys()].join(", ");
  const error = new BeebworldError(`unknown scene "${scene}"; expected one of: ${names}`);
  throw Object.assign(error, { code: "not_found" });
}

function readLevel(handle: WorldHandle): Level {
  const { level } = handle.sendCommand("get-level", { tiles: true });
  return { ...level, tiles: Uint8Array.fromHex(level.tiles?.join("") ?? "") };
}

function inspectWorld(handle: WorldHandle, previousScene?: Json): Inspection {
  const request = { previous: !!previousScene, useGames: previousScene?.data !== BUILT_IN };
  return handle.sendCommand("inspect-world", request, previousScene).report;
}

function drawPicture(handle: WorldHandle, { width, height, data }: PictureOptions): Picture {
  for (const [name, size = 1] of Object.entries({ width, height }))
    if (!Number.isInteger(size) || size < 1 || size > MAX_PICTURE_SIDE)
      throw new RangeError(`${name} is ${size}; expected an integer from 1 to ${MAX_PICTURE_SIDE}`);
  const picture = handle.drawPicture(width ?? 0, height ?? 0);
  // Unlike slice(), the constructor does not first fill the new memory with zeros.
  if (data?.length !== picture.data.length)
    return { ...picture, data: new Uint8ClampedArray(picture.data) };
  data.set(picture.data);
  return { ...picture, data };
}

/** The key of a world's handle. */
const HANDLE = Symbol("handle");

function getHandle(world: World): WorldHandle {
  const handle = (world as { [HANDLE]?: WorldHandle } | undefined)?.[HANDLE];
  if (!handle) throw new TypeError("source must be a world from open() or copy()");
  return handle;
}

/** The methods are closures, so that they may be destructured. */
function createWorld(handle: WorldHandle): World {
  const world: World & { [HANDLE]: WorldHandle } = {
    [HANDLE]: handle,
    // These two allocate nothing, not even a callback for convertErrors.
    tick(count = 1, keys) {
      try {
        return handle.runTicks(count, keys);
      } catch (error) {
        throw convertError(error);
      }
    },
    get(path) {
      try {
        return handle.getField(path);
      } catch (error) {
        throw convertError(error);
      }
    },
    set: (path, value) => void convertErrors(() => handle.runStep({ set: { [path]: value } })),
    step: (step) => convertErrors(() => handle.runStep(step)),
    explain: (keys = []) =>
      convertErrors(() =>
        handle
          .sendCommand("list-stages", {}, createTickStep({ keys }))
          .stages.map(({ slot, name, sentence }) => ({ slot, name, sentence })),
      ),
    copy: () => createWorld(handle.createCopy()),
    restore: (source) => convertErrors(() => handle.restoreState(getHandle(source))),
    free: () => handle.free(),
    save: () => handle.sendCommand("save-scene"),
    snapshot: () => handle.getSnapshot(),
    startAudio: (sampleRate = DEFAULT_SAMPLE_RATE) =>
      convertErrors(() => handle.startAudio(sampleRate)),
    readAudio: () => handle.readAudio(),
    readLevel: () => convertErrors(() => readLevel(handle)),
    inspect: (previous) => convertErrors(() => inspectWorld(handle, previous?.save())),
    picture: (options = {}) => drawPicture(handle, options),
  };
  return world;
}

/**
 * Runs the steps of `scene`, and returns what `beebworld batch` would print: the final state, and
 * `results`. Rejects with a BeebworldError if `scene` or `options` is invalid.
 */
export async function run(scene: Scene, options: Options = {}): Promise<Json> {
  const engine = await startEngine();
  return convertErrors(() => {
    const source = resolveScene(engine, scene, options);
    const request = { name: options.name ?? "scene" };
    if (
      typeof source === "string" ||
      "steps" in engine.sendCommand("read-scene", request, source).scene
    )
      return engine.sendCommand("run-scene", request, source).result;
    // "run-scene" reads only JSON, which is the only format that has steps.
    engine.sendCommand("load-scene", request, source);
    return { ...engine.sendCommand("save-scene"), results: [] };
  });
}

/** Returns a world in the initial state of `scene`. The scene's steps are not run. */
export async function open(scene: Scene, options: Options = {}): Promise<World> {
  const engine = await startEngine();
  return convertErrors(() => {
    const source = resolveScene(engine, scene, options);
    return createWorld(WorldHandle.open(engine, source, options.name ?? "scene"));
  });
}
