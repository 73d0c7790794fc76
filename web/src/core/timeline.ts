// Plays and extends a recording, and seeks to any step by replaying from a keyframe. Only an edit
// or a key discards later steps: a step that fails, or that ends the run, is retained.
import type { Engine } from "./engine";
import { BUILT_IN, getEntryLength, createStep, getTotalLength, isBuiltInLevel } from "./recording";
import type { EditEntry, RecordingEntry, TickInput, Keyframe, Recording } from "./recording";
import type { Json, Responses } from "./responses";
import { identifyEditShips, retargetEdit, type ShipContext } from "./ship-ids";
import { type SlotAtStep, type SlotChange, mapSlot } from "./slot-changes";

const KEYFRAME_INTERVAL = 250;
const MAX_KEYFRAMES = 400;
/** A seek replays at least this many steps, which refills the trails and the plot. */
const MIN_REPLAY_STEPS = 400;
/** How far the slider extends into steps that have never been run. */
const MAX_LOOKAHEAD_STEPS = 20000;

export interface TimelineListener {
  /** Called after each step, or with no `response` after a keyframe has been loaded. */
  onStep(response: Responses["run-step"] | undefined, replaying: boolean): void;
  /** Called when a recorded edit has been skipped, or recorded keys have been ignored. */
  onStepRejected(error: unknown): void;
}

export class Timeline {
  readonly start: Json;
  readonly data: string;
  /** Whether `data` is from the user's game, and not built in or the scene's own level. */
  readonly usesGameData: boolean;
  sceneInfo: Responses["load-scene"];
  stepIndex = 0;
  tick = 0;
  totalSteps: number;
  /** The last tick ended the run, so further ticks would change nothing. */
  ended = false;

  private readonly entries: RecordingEntry[];
  private readonly omittedSlots: number[];
  private entryIndex = 0;
  private entryOffset = 0;
  private maxStepIndex: number;
  private endIndex = Infinity;
  private keyframes: [Keyframe, ...Keyframe[]];
  private slotChanges: SlotChange[];
  private selection: SlotAtStep = { slot: -1, stepIndex: 0 };
  /** `selection` mapped to the step at which it was last needed. */
  private mappedSelection = this.selection;

  /** Loads `start` into `engine`. If that throws, `engine` is unchanged. */
  constructor(
    private readonly engine: Engine,
    { start, data, entries, omittedSlots = [], replayCache }: Recording,
    private readonly listener: TimelineListener,
  ) {
    const useGames = data !== BUILT_IN;
    this.sceneInfo = engine.sendCommand("load-scene", { useGames }, { ...start, data });
    this.start = start;
    this.data = this.sceneInfo.fingerprint;
    this.usesGameData = this.data !== BUILT_IN && !isBuiltInLevel(engine, start, this.data);
    this.entries = [...entries];
    this.omittedSlots = omittedSlots;
    this.totalSteps = getTotalLength(entries);
    // `data` selects among several loaded copies of a game.
    const scene = JSON.stringify({ ...start, data: this.data });
    this.keyframes = [{ stepIndex: 0, tick: 0, ended: false, scene }];
    if (replayCache?.keyframe.stepIndex) this.keyframes.push(replayCache.keyframe);
    this.maxStepIndex = replayCache?.maxStepIndex ?? 0;
    this.slotChanges = replayCache?.slotChanges ?? [];
  }

  getRecording(): Recording {
    const { start, data, stepIndex, maxStepIndex, slotChanges, omittedSlots } = this;
    const keyframe = this.findKeyframe(stepIndex);
    const replayCache = { maxStepIndex, slotChanges, keyframe };
    return { start, data, entries: [...this.entries], stepIndex, omittedSlots, replayCache };
  }

  /** Returns the initial scene with the steps up to the current one. */
  toScene(): Json {
    const steps = this.entries.slice(0, this.entryIndex + 1).flatMap((entry, i) => {
      const stepCount = i < this.entryIndex ? getEntryLength(entry) : this.entryOffset;
      if (!stepCount) return [];
      if (!entry.skipped) return [createStep(entry, stepCount)];
      return "edit" in entry ? [] : [{ tick: stepCount }];
    });
    return { ...this.start, data: this.data, steps };
  }

  /**
   * The selected ship's slot at the current step, allowing for slot changes in either direction.
   */
  get slot(): number {
    const { selection, mappedSelection, stepIndex } = this;
    if (mappedSelection.stepIndex === stepIndex) return mappedSelection.slot;
    const isOnPath =
      selection.stepIndex <= mappedSelection.stepIndex && mappedSelection.stepIndex < stepIndex;
    const slot = mapSlot(
      this.engine,
      this.slotChanges,
      isOnPath ? mappedSelection : selection,
      stepIndex,
    );
    this.mappedSelection = { slot, stepIndex };
    return slot;
  }

  set slot(slot: number) {
    this.selection = this.mappedSelection = { slot, stepIndex: this.stepIndex };
  }

  get length(): number {
    return Math.min(this.totalSteps, this.endIndex, this.maxStepIndex + MAX_LOOKAHEAD_STEPS);
  }

  get isAtEnd(): boolean {
    return this.stepIndex >= Math.min(this.totalSteps, this.endIndex);
  }

  /** The input of the next step, or null if that step is an edit. */
  get nextInput(): TickInput | null {
    const entry = this.entries[this.entryIndex] ?? { keys: [] };
    return "edit" in entry ? null : entry;
  }

  /** Returns the `paint` steps' arguments, up to the current step. */
  listPaintedPatches(): Json[] {
    const patches: Json[] = [];
    for (let i = 0; i < this.entryIndex; i++) {
      const entry = this.entries[i];
      if (entry && "edit" in entry && entry.edit.paint && !entry.skipped)
        patches.push(entry.edit.paint as Json);
    }
    return patches;
  }

  /** Returns whether any later step has input of this `kind`. */
  hasFutureInput(kind: "keys" | "edits"): boolean {
    const matchesKind = (entry: RecordingEntry): boolean =>
      "edit" in entry ? kind === "edits" : kind === "keys" && entry.keys.length > 0;
    return !this.isAtEnd && this.entries.findLastIndex(matchesKind) >= this.entryIndex;
  }

  /**
   * Runs `stepCount` steps: the recorded ones, or new ones if `keys` is not empty. Returns false if
   * the run has ended.
   */
  advanceSteps(stepCount: number, keys: string[]): boolean {
    if (keys.length && !this.ended) this.discardFuture();
    const targetIndex = this.stepIndex + stepCount;
    const running = this.replayTo(Math.min(targetIndex, this.totalSteps), false);
    if (!running || this.stepIndex === targetIndex) return running;
    if (this.ended) return false;
    this.appendEntry({ ticks: targetIndex - this.stepIndex, keys });
    try {
      return this.replayTo(targetIndex, false);
    } finally {
      this.discardFuture();
    }
  }

  /** Runs and records `step`. If the engine rejects it, the recording is unchanged. */
  applyEdit(step: Json): Responses["run-step"] {
    const { entry, response } = this.runEdit({ edit: step });
    this.discardFuture();
    this.appendEntry(entry);
    this.completeStep(response, 1, false);
    return response;
  }

  seekStep(stepIndex: number): void {
    const target = Math.max(0, Math.min(stepIndex, this.totalSteps));
    const keyframe = this.findKeyframe(target);
    this.sceneInfo = this.engine.sendCommand(
      "load-scene",
      { useGames: this.data !== BUILT_IN },
      keyframe.scene,
    );
    this.entryIndex = this.entryOffset = this.stepIndex = 0;
    while (this.stepIndex < keyframe.stepIndex)
      this.advanceCursor(
        Math.min(keyframe.stepIndex - this.stepIndex, this.countRemainingEntrySteps()),
      );
    ({ tick: this.tick, ended: this.ended } = keyframe);
    this.listener.onStep(undefined, true);
    this.replayTo(target, true);
  }

  /** Runs the later edits that have never run, which records the ships that they name. */
  identifyFutureShips(): void {
    const { stepIndex, entries } = this;
    const lastIndex = entries.findLastIndex((entry) => "edit" in entry && !entry.ships);
    if (lastIndex < 0 || this.sceneInfo.world !== "elite") return;
    this.seekStep(0);
    this.replayTo(getTotalLength(entries.slice(0, lastIndex + 1)), true);
    this.seekStep(stepIndex);
  }

  /** Calls `callback` with the previous step, while the engine is in the state before that step. */
  inspectPreviousStep<Result>(callback: (step: Json) => Result): Result | undefined {
    const { stepIndex } = this;
    if (!stepIndex) return undefined;
    this.seekStep(stepIndex - 1);
    try {
      const entry = this.entries[this.entryIndex];
      return entry && callback(createStep(entry, 1));
    } finally {
      this.seekStep(stepIndex);
    }
  }

  private findKeyframe(stepIndex: number): Keyframe {
    return (
      this.keyframes.findLast((keyframe) => keyframe.stepIndex <= stepIndex - MIN_REPLAY_STEPS) ??
      this.keyframes[0]
    );
  }

  private countRemainingEntrySteps(): number {
    const entry = this.entries[this.entryIndex];
    return entry ? getEntryLength(entry) - this.entryOffset : 0;
  }

  private replayTo(target: number, replaying: boolean): boolean {
    for (let entry; this.stepIndex < target && (entry = this.entries[this.entryIndex]);) {
      const stepCount = Math.min(
        this.getNextStopIndex(target) - this.stepIndex,
        this.countRemainingEntrySteps(),
      );
      if (this.ended && "ticks" in entry) {
        if (this.isAtEnd) return false;
        this.advanceCursor(stepCount);
        continue;
      }
      const response = this.runEntry(entry, stepCount);
      this.completeStep(response, "edit" in entry ? 1 : response.tickCount, replaying);
      if (response.ended && !replaying) return false;
    }
    return true;
  }

  /** Returns the first of `target`, the next keyframe and the next slot change. */
  private getNextStopIndex(target: number): number {
    const slotChange = this.slotChanges.find(({ stepIndex }) => stepIndex > this.stepIndex);
    const keyframe = this.stepIndex + KEYFRAME_INTERVAL - (this.stepIndex % KEYFRAME_INTERVAL);
    return Math.min(target, keyframe, slotChange?.stepIndex ?? Infinity);
  }

  private runStep(step: Json): Responses["run-step"] {
    return this.engine.sendCommand("run-step", { slot: this.slot, tickCount: step.tick }, step);
  }

  private getShipContext(): ShipContext {
    const { engine, omittedSlots, entries } = this;
    const changes = this.slotChanges.filter(({ stepIndex }) => stepIndex <= this.stepIndex);
    const isEditStep = (stepIndex: number): boolean => {
      const entry = entries.find((item) => (stepIndex -= getEntryLength(item)) <= 0);
      return entry !== undefined && "edit" in entry;
    };
    return { engine, changes, omittedSlots, isEditStep };
  }

  /** Runs an edit on the ships that it first named. Returns it with their current slots. */
  private runEdit({ edit, ships }: EditEntry): {
    entry: EditEntry;
    response: Responses["run-step"];
  } {
    if (this.sceneInfo.world !== "elite") return { entry: { edit }, response: this.runStep(edit) };
    const context = this.getShipContext();
    const entry = ships
      ? { edit: retargetEdit(context, edit, ships), ships }
      : { edit, ships: identifyEditShips(context, edit) };
    const response = this.runStep(entry.edit);
    const refusal = response.result.refused ? response.events.at(-1)?.sentence : undefined;
    return { entry: { ...entry, refusal }, response };
  }

  private runEntry(entry: RecordingEntry, stepCount: number): Responses["run-step"] {
    try {
      if ("ticks" in entry) return this.runStep(createStep(entry, stepCount));
      const outcome = this.runEdit(entry);
      this.entries[this.entryIndex] = outcome.entry;
      return outcome.response;
    } catch (error) {
      const response = this.runStep({ tick: "edit" in entry ? 0 : stepCount });
      if (!entry.skipped) this.listener.onStepRejected(error);
      this.entries[this.entryIndex] = { ...entry, skipped: true };
      return response;
    }
  }

  private advanceCursor(stepCount: number): void {
    this.stepIndex += stepCount;
    this.entryOffset += stepCount;
    if (!this.countRemainingEntrySteps())
      [this.entryIndex, this.entryOffset] = [this.entryIndex + 1, 0];
  }

  private completeStep(
    response: Responses["run-step"],
    stepCount: number,
    replaying: boolean,
  ): void {
    const newChanges = response.slotChanges
      .map(({ tickOffset, ...change }) => ({
        ...change,
        stepIndex: this.stepIndex + tickOffset + 1,
      }))
      .filter(({ stepIndex }) => stepIndex > this.maxStepIndex);
    if (newChanges.length) this.slotChanges = [...this.slotChanges, ...newChanges];
    this.advanceCursor(stepCount);
    this.tick += response.tickCount;
    this.ended = response.ended;
    this.sceneInfo.fullGame = response.fullGame;
    this.sceneInfo.tickDuration = response.tickDuration;
    this.maxStepIndex = Math.max(this.maxStepIndex, this.stepIndex);
    if (this.ended && !this.hasFutureInput("edits")) this.endIndex = this.stepIndex;
    this.addKeyframeIfDue();
    this.listener.onStep(response, replaying);
  }

  private addKeyframeIfDue(): void {
    const { stepIndex, tick, ended } = this;
    const previousIndex = this.keyframes.findLastIndex(
      (keyframe) => keyframe.stepIndex <= stepIndex,
    );
    if (stepIndex < (this.keyframes[previousIndex]?.stepIndex ?? 0) + KEYFRAME_INTERVAL) return;
    const scene = JSON.stringify(this.engine.sendCommand("save-scene"));
    this.keyframes.splice(previousIndex + 1, 0, { stepIndex, tick, ended, scene });
    // Halve the density of old keyframes; those steps then need a longer replay.
    if (this.keyframes.length > MAX_KEYFRAMES)
      this.filterKeyframes((_, i) => i % 2 === 1 || i > MAX_KEYFRAMES / 2);
  }

  private filterKeyframes(predicate: (keyframe: Keyframe, index: number) => boolean): void {
    const [first, ...rest] = this.keyframes;
    this.keyframes = [first, ...rest.filter(predicate)];
  }

  /** Discards every step after the current one. */
  private discardFuture(): void {
    this.endIndex = Infinity;
    if (this.stepIndex === this.totalSteps) return;
    const currentEntry = this.entries[this.entryIndex];
    if (currentEntry && this.entryOffset && "ticks" in currentEntry) {
      this.entries[this.entryIndex++] = { ...currentEntry, ticks: this.entryOffset };
    }
    this.entryOffset = 0;
    this.entries.length = this.entryIndex;
    const { slot, stepIndex } = this;
    if (this.selection.stepIndex > stepIndex) this.slot = slot;
    this.totalSteps = this.maxStepIndex = stepIndex;
    this.filterKeyframes((keyframe) => keyframe.stepIndex <= stepIndex);
    this.slotChanges = this.slotChanges.filter((change) => change.stepIndex <= stepIndex);
  }

  private appendEntry(entry: RecordingEntry): void {
    const last = this.entries.at(-1);
    this.totalSteps += getEntryLength(entry);
    const isUntimed = last && "ticks" in last && !last.timing;
    if (isUntimed && "ticks" in entry && last.keys.join() === entry.keys.join()) {
      this.entries[--this.entryIndex] = { ...last, ticks: last.ticks + entry.ticks };
      this.entryOffset = last.ticks;
    } else {
      this.entries.push(entry);
    }
  }
}
