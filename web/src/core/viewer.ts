// The state that all components of a sandbox or a widget share, and the operations on it.
import type { Engine } from "./engine";
import { formatFieldLabel, formatFieldPath } from "./fields";
import { type TickInput, readRecording, createTickStep } from "./recording";
import type { GameSet, FieldGroup, Json, StageInfo, FieldRef, Responses, World } from "./responses";
import type { Camera, UndoableChange, Presentation, Run } from "./run";
import { Timeline, type TimelineListener } from "./timeline";
import { describeError, formatSentence } from "./messages";

export interface Message {
  text: string;
  isError?: boolean;
  buttons?: { label: string; callback: () => void }[];
  /** If present, the message is dismissed when this becomes false. */
  isCurrent?: () => boolean;
}

/** A dry run of the next tick, paused after the stage at `index`. */
interface TickPreview {
  stages: StageInfo[];
  index: number;
  input: TickInput;
}

/** In milliseconds: one of the BBC Micro's frames. */
const MIN_TICK_DURATION = 20;
const MAX_EVENTS = 6;
const DEFAULT_ZOOM = 64;

export class Viewer {
  timeline: Timeline;
  presentation: Presentation = { title: "", caption: "" };
  modified = false;
  groups: FieldGroup[] = [];
  keyNames: string[] = [];
  gameSet: GameSet = { games: [], scenes: [] };
  /** Incremented for each scene opened, for components that are rebuilt per scene. */
  generation = 0;
  /** Incremented by every operation on the run except playback. */
  actionCount = 0;

  playing = false;
  speed = 1;
  camera: Camera = { x: 0x8000, y: 0x8000, zoom: DEFAULT_ZOOM };
  following = true;
  /** Whether to centre the next frame on the selected object. */
  recentre = true;
  nativeScreen = false;
  showSlotNumbers = true;
  overlays = new Set<string>();
  plottedField: FieldRef | null = null;

  slots: string[] = [];
  lastStages: StageInfo[] = [];
  preview: TickPreview | null = null;
  events: string[] = [];
  /** The slot last removed, or -1 once the tables have animated the removal. */
  removedSlot = -1;

  /** The user's input: `consume` returns the keys to hold for the next ticks. */
  keys = { consume: (): string[] => [], clear: (): void => undefined };
  showMessage: (message: Message) => void = () => undefined;
  onChange: (change: UndoableChange) => void = () => undefined;
  private readonly refreshCallbacks: (() => void)[] = [];
  private readonly stepCallbacks: TimelineListener["onStep"][] = [];
  private needsRefresh = true;
  private pendingTicks = 0;
  private hasFullGameFields = false;

  constructor(readonly engine: Engine) {
    this.timeline = this.createTimeline(
      readRecording(engine, '{"world": "exile", "behaviour": false}'),
    );
  }

  get world(): World {
    return this.timeline.sceneInfo.world;
  }

  get fullGame(): boolean {
    return this.timeline.sceneInfo.fullGame;
  }

  get slot(): number {
    return this.timeline.slot;
  }

  onRefresh(callback: () => void): void {
    this.refreshCallbacks.push(callback);
  }

  /** As `onRefresh`, for text and plots. Fast playback refreshes those on every third frame. */
  onReadoutRefresh(callback: () => void): void {
    // Each callback has its own phase, so that the frames share the work.
    let frameCount = this.refreshCallbacks.length;
    this.onRefresh(() => {
      if (!this.playing || this.speed <= 1 || frameCount++ % 3 === 0) callback();
      else this.requestRefresh();
    });
  }

  /** Calls `callback` after each batch of ticks, edit or loaded keyframe. */
  onStep(callback: TimelineListener["onStep"]): void {
    this.stepCallbacks.push(callback);
  }

  readonly requestRefresh = (): void => {
    this.needsRefresh = true;
  };

  /** Returns an event handler that calls `callback`, reports any error and requests a refresh. */
  wrapAction<Arguments extends unknown[]>(
    callback: (...args: Arguments) => unknown,
  ): (...args: Arguments) => void {
    return (...args) => {
      try {
        callback(...args);
      } catch (error) {
        this.playing = false;
        this.showMessage({ text: describeError(error), isError: true });
      }
      this.needsRefresh = true;
    };
  }

  captureRun(): Run {
    const { slot, camera, nativeScreen, modified } = this;
    const presentation: Presentation = {
      ...this.presentation,
      slot,
      plot: this.getPlottedName(),
      zoom: camera.zoom,
      camera: this.following ? undefined : camera,
      overlays: [...this.overlays],
      nativeScreen,
      minVisibleRows: undefined,
    };
    return { recording: this.timeline.getRecording(), presentation, modified };
  }

  /** Replaces the current run with `run`, undoably. If it throws, nothing has changed. */
  openRun(run: Run): void {
    const previousRun = this.generation ? this.captureRun() : undefined;
    this.restoreRun(run);
    this.speed = 1;
    if (previousRun) this.onChange({ kind: "replace", previousRun });
  }

  /**
   * Undoably replaces the current run with `run`, which has its steps but other rules or data, and
   * says so. `conditions` completes "The run has been replayed".
   */
  replayRun({ recording, presentation, modified }: Run, conditions: string): void {
    const previousRun = this.captureRun();
    const { shortenedReplay } = presentation;
    const requested =
      shortenedReplay?.reached === recording.stepIndex
        ? shortenedReplay.requested
        : recording.stepIndex;
    this.restoreRun({ recording: { ...recording, stepIndex: requested }, presentation, modified });
    const { stepIndex: reached, tick } = this.timeline;
    const isShortened = reached < requested;
    this.presentation = {
      ...presentation,
      shortenedReplay: isShortened ? { requested, reached } : undefined,
    };
    const outcome = isShortened
      ? `where it ends early, at tick ${tick}`
      : "so its outcome may differ";
    const notice = tick ? `The run has been replayed ${conditions}, ${outcome}.` : "";
    this.onChange({ kind: "replace", previousRun, notice });
  }

  restoreRun({ recording, presentation, modified }: Run): void {
    this.timeline = this.createTimeline(recording);
    this.presentation = presentation;
    this.modified = modified;
    this.generation++;
    this.playing = false;
    this.pendingTicks = 0;
    this.events = [];
    this.plottedField = null;
    this.camera = presentation.camera ?? {
      ...this.camera,
      zoom: presentation.zoom ?? DEFAULT_ZOOM,
    };
    this.following = this.recentre = !presentation.camera;
    this.nativeScreen = this.fullGame && (presentation.nativeScreen ?? false);
    this.overlays = new Set(presentation.overlays ?? ["trails", "names", "dim"]);
    this.wrapAction(() => {
      this.seekStep(recording.stepIndex);
    })();
    this.slots = this.engine.sendCommand("get-values").slots;
    this.timeline.slot = presentation.slot ?? this.slots.findIndex(Boolean);
    const defaultField = this.world === "exile" ? "vy" : "z";
    this.plotField(
      this.findField(presentation.plot ?? defaultField) ?? this.findField(defaultField),
    );
  }

  private createTimeline(recording: Run["recording"]): Timeline {
    const timeline = new Timeline(this.engine, recording, {
      onStep: this.handleStep.bind(this),
      onStepRejected: (error) => {
        const text = `A step at tick ${timeline.tick} is skipped here. ${describeError(error)}`;
        this.showMessage({ text, isError: true });
      },
    });
    this.loadFieldTable(timeline.sceneInfo.fullGame);
    return timeline;
  }

  private loadFieldTable(fullGame: boolean): void {
    ({ groups: this.groups, keys: this.keyNames } = this.engine.sendCommand("describe-fields"));
    this.hasFullGameFields = fullGame;
  }

  private reloadFieldTable(): void {
    const plottedName = this.getPlottedName();
    this.loadFieldTable(this.fullGame);
    this.plottedField = plottedName === undefined ? null : this.findField(plottedName);
    this.restartPlot();
  }

  private getPlottedName(): string | undefined {
    const [group, , field] = this.plottedField ?? [-1, 0, 0];
    return this.groups[group]?.fields[field]?.name;
  }

  /** Returns the field `name`, preferring that of the selected slot, or null if there is none. */
  findField(name: string): FieldRef | null {
    const fieldRefs = this.groups.flatMap(({ perSlot, fields }, group): FieldRef[] => {
      const fieldIndex = fields.findIndex((field) => field.name === name);
      return fieldIndex < 0 ? [] : [[group, perSlot ? Math.max(0, this.slot) : 0, fieldIndex, 0]];
    });
    return fieldRefs.find(([group]) => this.groups[group]?.perSlot) ?? fieldRefs[0] ?? null;
  }

  private handleStep(response: Responses["run-step"] | undefined, replaying: boolean): void {
    // A `start` step turns a bubble into a full game, which has more fields.
    if (this.fullGame !== this.hasFullGameFields) this.reloadFieldTable();
    this.plottedField = this.bindToSelectedSlot(this.plottedField);
    if (!response) this.restartPlot();
    this.lastStages = response?.stages ?? [];
    for (const callback of this.stepCallbacks) callback(response, replaying);
    if (replaying || !response) return;
    this.removedSlot =
      response.slotChanges.findLast(({ added }) => !added)?.slot ?? this.removedSlot;
    const events = response.events.map(
      (stage) => `Tick ${this.getStageTick(response, stage)}: ${stage.sentence}`,
    );
    this.events = [...events.reverse(), ...this.events].slice(0, MAX_EVENTS);
  }

  /** Returns the tick in which `stage` ran. `response` must be that of the latest step. */
  getStageTick({ tickCount }: Responses["run-step"], stage: StageInfo): number {
    return this.timeline.tick - tickCount + Math.min(stage.tickOffset + 1, tickCount);
  }

  private bindToSelectedSlot(fieldRef: FieldRef | null): FieldRef | null {
    const perSlot = fieldRef && this.groups[fieldRef[0]]?.perSlot;
    return fieldRef && perSlot
      ? [fieldRef[0], Math.max(0, this.slot), fieldRef[2], fieldRef[3]]
      : fieldRef;
  }

  private restartPlot(): void {
    const { plottedField, groups, slot, engine } = this;
    const group = plottedField && groups[plottedField[0]];
    if (!group) return;
    const label = formatFieldLabel(group.fields[plottedField[2]], plottedField[3]);
    const path = group.perSlot ? label : formatFieldPath(groups, plottedField);
    engine.sendCommand("set-plot", { group: group.perSlot ? group.name : undefined, path, slot });
  }

  /** Plots `fieldRef`, and replays up to the current step to compute its earlier values. */
  plotField(fieldRef: FieldRef | null): void {
    const preview = this.preview;
    this.plottedField = fieldRef;
    this.timeline.seekStep(this.timeline.stepIndex);
    if (preview) this.showStage(preview, preview.index);
  }

  /** Selects `slot`. A preview moves to that slot's stage of the same name, or to its first. */
  selectSlot(slot: number): void {
    if (slot === this.slot) return;
    this.actionCount++;
    this.timeline.slot = slot;
    if (this.preview) {
      const { stages, index } = this.preview;
      const slotStages = stages.filter((stage) => this.isStageOfSelectedSlot(stage));
      const stage = slotStages.find(({ name }) => name === stages[index]?.name) ?? slotStages[0];
      this.preview = stage ? { ...this.preview, index: stages.indexOf(stage) } : null;
    }
    this.plotField(this.plottedField);
  }

  /** Selects the next occupied slot in `direction`, wrapping at either end. */
  selectAdjacentSlot(direction: 1 | -1): void {
    const occupiedSlots = this.slots.flatMap((type, slot) => (type ? [slot] : []));
    if (direction < 0) occupiedSlots.reverse();
    const next = occupiedSlots.find((slot) => (slot - this.slot) * direction > 0);
    this.selectSlot(next ?? occupiedSlots[0] ?? -1);
  }

  /** Seeks to `stepIndex`. Held keys are cleared, since they apply only to the current step. */
  seekStep(stepIndex: number): void {
    this.actionCount++;
    this.keys.clear();
    this.preview = null;
    if (stepIndex < this.timeline.stepIndex) this.events = [];
    this.timeline.seekStep(stepIndex);
  }

  setPlaying(playing: boolean): void {
    this.actionCount += Number(playing);
    this.playing = playing;
  }

  /** Runs `step` and returns its result. `mergeWithPrevious` adds it to the last undo entry. */
  applyEdit(step: Json, mergeWithPrevious = false): Json {
    const discardsFuture = !this.timeline.isAtEnd;
    const previousRun = discardsFuture || !mergeWithPrevious ? this.captureRun() : undefined;
    const response = this.timeline.applyEdit(step);
    this.actionCount++;
    this.modified = true;
    this.preview = null;
    if (previousRun) this.onChange({ kind: discardsFuture ? "branch" : "edit", previousRun });
    return response.result;
  }

  advanceSteps(stepCount: number): void {
    const { timeline } = this;
    const keys = this.preview && timeline.isAtEnd ? this.preview.input.keys : this.keys.consume();
    const discardsFuture = keys.length > 0 && !timeline.isAtEnd && !timeline.ended;
    this.actionCount += Number(!this.playing);
    if (discardsFuture) this.onChange({ kind: "branch", previousRun: this.captureRun() });
    this.modified ||= keys.length > 0;
    this.preview = null;
    if (timeline.advanceSteps(stepCount, keys)) return;
    this.playing = false;
    const reason = formatSentence(
      this.engine.sendCommand("get-values").notice || "the run is over",
    );
    this.showMessage({ text: `${reason} Rewind to try again.` });
  }

  showStage(preview: TickPreview, index: number): void {
    this.engine.sendCommand("show-stage", { index }, createTickStep(preview.input));
    this.preview = { ...preview, index };
  }

  /** Returns whether `stage` belongs to the selected slot; true if none is selected. */
  private isStageOfSelectedSlot(stage: StageInfo): boolean {
    return this.slot < 0 || stage.slot === this.slot;
  }

  /**
   * Returns a preview of the next tick, or null if the next step is an edit or the run has ended.
   */
  previewTick(): TickPreview | null {
    const { timeline } = this;
    const input = timeline.isAtEnd ? { keys: this.keys.consume() } : timeline.nextInput;
    if (!input || timeline.ended) return null;
    const { stages } = this.engine.sendCommand("list-stages", {}, createTickStep(input));
    return { stages, index: -1, input };
  }

  /**
   * Previews the selected slot's next stage. After its last, completes the tick and starts another.
   */
  stepStage(): void {
    this.actionCount++;
    const findNextStageIndex = (preview: TickPreview): number =>
      preview.stages.findIndex(
        (stage, i) => i > preview.index && this.isStageOfSelectedSlot(stage),
      );
    if (this.preview && findNextStageIndex(this.preview) < 0) this.advanceSteps(1);
    this.preview ??= this.previewTick();
    if (this.preview && findNextStageIndex(this.preview) >= 0)
      this.showStage(this.preview, findNextStageIndex(this.preview));
    else this.advanceSteps(1);
  }

  /** Runs the ticks due in `seconds`, at any frame rate. Playback pauses after `maxSteps`. */
  renderFrame(seconds: number, maxSteps = Infinity): void {
    if (this.playing) {
      const tickDuration = Math.max(MIN_TICK_DURATION, this.timeline.sceneInfo.tickDuration);
      this.pendingTicks += (1000 * Math.min(seconds, 0.25) * this.speed) / tickDuration;
      const dueTicks = Math.floor(this.pendingTicks);
      this.pendingTicks -= dueTicks;
      if (dueTicks) this.wrapAction(this.advanceSteps.bind(this))(Math.min(dueTicks, maxSteps));
      this.playing &&= dueTicks < maxSteps;
    }
    if (!this.needsRefresh) return;
    this.needsRefresh = false;
    this.slots = this.engine.sendCommand("get-values").slots;
    for (const callback of this.refreshCallbacks) callback();
    this.removedSlot = -1;
  }
}
