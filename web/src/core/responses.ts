// The engine's response to each command. The C side is in web/engine.

export type World = "exile" | "elite";
export type Json = Record<string, unknown>;

export interface StageInfo {
  slot: number;
  /** How many ticks of its step had been completed. */
  tickOffset: number;
  name: string;
  routine: string;
  address: number;
  sentence: string;
  /** vy, ay, the carry and their sum. */
  gravitySum?: number[];
}

export interface SourceFunction {
  file: string;
  line: number;
  source: string;
}

export interface Registers {
  a: number;
  x: number;
  y: number;
  flags: string;
}

/** An executed instruction, with the register values after it. */
export interface Instruction extends Registers {
  line: number;
  depth: number;
  byte?: { address: number; field: string; read?: number; written?: number };
}

export interface MachineCode {
  game: string;
  variant: string;
  agrees: boolean;
  lines: { address: number; bytes: string; text: string }[];
  start: Registers;
  steps: Instruction[];
}

export interface Field {
  name: string;
  meaning: string;
  original: string;
  encoding: "unsigned" | "signed" | "sign-magnitude" | "boolean" | "choice" | "bits" | "hex";
  count: number;
  width: number;
  traced: boolean;
  names: string[];
  /** What each element of an array is for, or "". */
  elementNames: string[];
}

export interface FieldGroup {
  name: string;
  count: number;
  perSlot: boolean;
  fields: Field[];
}

/** For each element of each field of a struct: its raw bits and its decoded value. */
export type StructValues = [number, number][][];

/** The indices of a group, a struct in the group, a field, and an element of the field. */
export type FieldRef = [number, number, number, number];

export interface PixelBuffer {
  address: number;
  width: number;
  height: number;
}

export interface Frame extends PixelBuffer {
  x?: number;
  y?: number;
  zoom?: number;
  isOriginal?: boolean;
  objects?: { slot: number; x: number; y: number }[];
}

export interface Slot {
  type: string;
  number: number;
  block: number;
  heap?: number;
  heapSize?: number;
}

export interface System {
  name: string;
  x: number;
  y: number;
  government: number;
  /** The distance from the player, in tenths of a light year, which is also the unit of fuel. */
  distance?: number;
}

export interface Course {
  galaxy: number;
  system: number;
  destination: number;
  fuel: number;
  offCourse: boolean;
  docked: boolean;
  /** The keys that require equipment which the ship lacks. */
  disabledKeys: string[];
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** A game in the user's files, or a scene such as an emulator's state or a saved game. */
export interface GameSetEntry {
  index: number;
  name: string;
  world: World;
  version: string;
  /** A game's release, or a scene's format, such as "commander". */
  variant: string;
  /** The file's name, followed by the entry's location inside it. */
  path: string;
}

export interface GameSet {
  games: GameSetEntry[];
  scenes: GameSetEntry[];
}

/** The members of a `bw_error`. */
export interface ErrorDetails {
  message: string;
  /** `message` without its location. */
  reason: string;
  code: string;
  path: string;
  line: number;
  column: number;
  key: string;
}

export interface Responses {
  "list-scenes": Record<string, string>;
  "add-game": GameSet;
  "check-games": Json;
  "choose-edition": Json;
  "get-scene-entry": { source: string };
  "save-game": { hex: string };
  "read-scene": { scene: Json; fingerprint: string; steps: { step: Json; tickCount: number }[] };
  "load-scene": {
    world: World;
    fingerprint: string;
    behaviour: boolean;
    fullGame: boolean;
    /** In milliseconds. */
    tickDuration: number;
  };
  "save-scene": Json;
  "format-json": { text: string };
  "run-scene": { result: Json };
  "list-types": Record<string, { name: string; type: number }[]>;
  "run-step": {
    result: Json;
    stages: StageInfo[];
    events: StageInfo[];
    /** The last stage that "watch-stage" names, if it ran. */
    watchedStages: StageInfo[];
    slotChanges: { tickOffset: number; slot: number; added: boolean }[];
    fullGame: boolean;
    tickDuration: number;
    ended: boolean;
    tickCount: number;
  };
  "follow-slot": { slot: number };
  "list-stages": { stages: StageInfo[] };
  "watch-stage": { names: string[] };
  "show-stage": Json;
  "get-code": { source: SourceFunction[]; machine?: MachineCode; machineCodeError?: string };
  "describe-fields": { keys: string[]; groups: FieldGroup[] };
  "get-values": { slots: string[]; notice: string; fields: StructValues; plot: number[] };
  "get-fields": { values: number[] };
  "set-plot": Json;
  "start-audio": { address: number };
  draw: Frame;
  "draw-overview": PixelBuffer;
  "hit-test": { slot: number; waterlineIndex?: number };
  "get-memory": {
    version: string;
    view: string;
    speed: number;
    slotTable: number;
    addressTable: number;
    blockSize: number;
    heapTop: number;
    heapBottom: number;
    slots: Slot[];
    stored?: string;
    working?: string;
    decision?: string;
  };
  "get-galaxy": { systems: System[] };
  "get-course": { course?: Course };
  "inspect-ship": {
    figures?: Record<string, number>;
    vertices?: [number, number, number][];
    edges?: [number, number][];
    faces?: number;
    drawn?: boolean;
    exploding?: boolean;
    heap?: string;
  };
}
