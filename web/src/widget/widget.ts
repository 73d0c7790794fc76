// The contents of one widget: the viewport, controls, an explanation and the requested panels.
import { SoundPlayer } from "../audio/player";
import { encodeLink } from "../core/links";
import type { Run } from "../core/run";
import type { Viewer } from "../core/viewer";
import { createElement, prefersReducedMotion, setText } from "../dom";
import { MemoryMap } from "../components/memory-map";
import { Viewport } from "../components/viewport";
import { createPlotPanel } from "../components/plot";
import { createRegisterPanel } from "../components/register-list";
import { SlotTable } from "../components/slot-table";
import { createValueReadout, createExplanation, getDisplayedStage } from "../components/stages";
import {
  FORCE_NAMES,
  getDisabledForces,
  createForcePanel,
  setDisabledForces,
} from "../components/switches";
import { createTransportControls } from "../components/transport";
import type { WidgetOptions } from "./options";

const script = document.currentScript;
const SANDBOX_URL =
  script instanceof HTMLScriptElement && /^(https?|file):/.test(script.src)
    ? new URL("sandbox.html", script.src).href
    : "sandbox.html";
const VOLUME = 0.36;

function createTables(viewer: Viewer, options: WidgetOptions): HTMLElement {
  const table = options.hasAttribute("slots") ? new SlotTable(viewer) : undefined;
  const map = options.hasAttribute("memory") ? new MemoryMap(viewer) : undefined;
  viewer.onRefresh(() => {
    const memory = viewer.engine.sendCommand("get-memory", { slot: viewer.slot });
    table?.updateDisplay(memory);
    map?.updateDisplay(memory);
  });
  const scroller = table ? createElement("div", { id: "tables" }, table.element) : "";
  return createElement("div", { id: "bubble" }, scroller, map?.element ?? "");
}

function createPanels(viewer: Viewer, options: WidgetOptions): HTMLElement[] {
  const invalidAttribute = (
    viewer.world === "exile" ? ["slots", "memory"] : ["forces", "overlays", "zoom"]
  ).find((name) => options.hasAttribute(name));
  if (invalidAttribute) throw new Error(`${invalidAttribute} is for the other world’s scenes.`);
  const listFieldNames = (perSlotOnly: boolean): string[] =>
    viewer.groups.flatMap(({ perSlot, fields }) =>
      perSlot || !perSlotOnly ? fields.map(({ name }) => name) : [],
    );
  const fields = options.getList("registers", listFieldNames(true));
  const defaultFields =
    viewer.world === "exile" ? ["x", "y", "vx", "vy"] : ["x", "y", "z", "speed"];
  options.getChoice("plot", listFieldNames(false));
  const panels = [
    options.hasAttribute("forces") &&
      createForcePanel(viewer, options.getList("forces", FORCE_NAMES)),
    (options.hasAttribute("slots") || options.hasAttribute("memory")) &&
      createTables(viewer, options),
    options.hasAttribute("registers") &&
      createRegisterPanel(viewer, ({ name }) => (fields ?? defaultFields).includes(name)),
    options.hasAttribute("plot") && createPlotPanel(viewer),
  ];
  return panels.filter((panel) => panel !== false);
}

/** Creates the link. Its URL is computed only just before use, or while playback is paused. */
function createSandboxLink(viewer: Viewer, sandboxUrl: string): HTMLElement {
  const title = "Open this moment in the sandbox";
  const link = createElement(
    "a",
    { id: "open", target: "_blank", title, href: sandboxUrl },
    "Sandbox ↗",
  );
  const updateLink = (): void => {
    link.href = sandboxUrl.replace(/#.*/, "") + encodeLink(viewer);
  };
  link.onpointerdown = link.onfocus = link.onclick = updateLink;
  viewer.onRefresh(() => {
    if (!viewer.playing) updateLink();
  });
  return link;
}

/**
 * Returns a getter for the explanation. That of a brief stage, such as a bounce, persists with its
 * tick number.
 */
function createExplanationSource(
  viewer: Viewer,
  placeholder: string,
  includeEvents: boolean,
): () => string {
  let watched: { sentence: string; tick: number } | undefined;
  viewer.onStep((response) => {
    const stage = response?.watchedStages[0];
    if (!response) watched = undefined;
    if (!response || !stage) return;
    // A collision may be a stage of the other object.
    const prefix = stage.slot < 0 || stage.slot === viewer.slot ? "" : `(slot ${stage.slot}) `;
    watched = { sentence: prefix + stage.sentence, tick: viewer.getStageTick(response, stage) };
  });
  return () => {
    const { timeline, preview, events } = viewer;
    const stage = getDisplayedStage(viewer);
    if (preview) return stage?.sentence ?? placeholder;
    if (includeEvents && events[0]) return events[0];
    if (!watched) return stage?.sentence ?? placeholder;
    return watched.tick === timeline.tick
      ? watched.sentence
      : `Tick ${watched.tick}: ${watched.sentence}`;
  };
}

/** Lets a click or the arrow keys select an object. */
function setUpSelection(viewer: Viewer, viewport: Viewport, label: string): void {
  const { canvas } = viewport;
  const directions: Record<string, 1 | -1> = { ArrowRight: 1, ArrowLeft: -1, n: 1, N: 1 };
  canvas.tabIndex = 0;
  canvas.title = "Click an object to select it, or press the left and right arrow keys";
  canvas.onclick = viewer.wrapAction(({ clientX, clientY }: MouseEvent) => {
    const { slot } = viewport.hitTest({ x: clientX, y: clientY });
    if (slot >= 0) viewer.selectSlot(slot);
  });
  canvas.onkeydown = viewer.wrapAction((event: KeyboardEvent) => {
    const direction = directions[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    viewer.selectAdjacentSlot(direction);
    viewer.recentre = viewer.following;
  });
  viewer.onRefresh(() => {
    const type = viewer.slots[viewer.slot];
    canvas.ariaLabel = type ? `${label} (slot ${viewer.slot}: ${type})` : label;
  });
}

export class Widget {
  readonly element: HTMLElement;
  /** The index after the scene's last step. Playback stops there, and Play then restarts it. */
  private readonly endIndex: number;
  private soundPlayer?: SoundPlayer;
  private readonly errorElement = createElement("p", {
    id: "error",
    role: "alert",
    hidden: true,
  });

  constructor(
    private readonly viewer: Viewer,
    private readonly run: Run,
    private readonly options: WidgetOptions,
  ) {
    viewer.restoreRun(run);
    const { totalSteps: total } = viewer.timeline;
    const { stage } = run.presentation;
    options.getChoice("stage", viewer.engine.sendCommand("watch-stage", { stage }).names);
    this.element = this.createLayout();
    this.options.advanceToStartTick(viewer);
    this.checkSlotOccupied();
    this.endIndex = total > viewer.timeline.stepIndex ? total : Infinity;
    viewer.playing = options.hasAttribute("autoplay") && !prefersReducedMotion();
    this.setUpErrorDisplay();
    if (options.hasAttribute("sound")) this.setUpSound();
  }

  /** Releases the audio device until the next click. */
  stopSound(): void {
    this.soundPlayer?.closeOutput();
  }

  private setUpSound(): void {
    if (!this.viewer.fullGame)
      throw new Error("sound needs a whole game: physics alone and a bubble alone are silent.");
    const player = (this.soundPlayer = new SoundPlayer(this.viewer));
    player.setVolume(VOLUME);
    this.element.addEventListener("click", player.activateOutput.bind(player));
  }

  renderFrame(seconds: number): void {
    const { viewer, endIndex } = this;
    viewer.renderFrame(seconds, endIndex - viewer.timeline.stepIndex);
  }

  /** Throws if the `slot` attribute's slot is empty at the start, at `tick` and at the end. */
  private checkSlotOccupied(): void {
    const { viewer, options } = this;
    const { stepIndex, totalSteps } = viewer.timeline;
    const slot = Number(options.getText("slot") ?? NaN);
    const listTypes = (): string[] => viewer.engine.sendCommand("get-values").slots;
    if (isNaN(slot) || viewer.slots[slot] || listTypes()[slot]) return;
    const occupiedSlots = listTypes().flatMap((type, index) =>
      type ? [`${index} (${type})`] : [],
    );
    viewer.seekStep(totalSteps);
    if (!listTypes()[slot])
      throw new Error(
        `slot="${slot}" is empty. This scene has: ${occupiedSlots.join(", ") || "none"}.`,
      );
    viewer.seekStep(stepIndex);
  }

  /**
   * Restarts the run with the current force switches, so that a fall can be repeated without one.
   */
  private restartRun(): void {
    const { viewer } = this;
    const disabledForces = viewer.world === "exile" ? getDisabledForces(viewer) : [];
    viewer.restoreRun(this.run);
    this.options.advanceToStartTick(viewer);
    if (viewer.world === "exile" && disabledForces.join() !== getDisabledForces(viewer).join())
      setDisabledForces(viewer, disabledForces);
  }

  private createControls(): HTMLElement {
    const { viewer } = this;
    const { restart: restartRun, play, step, stage, tick } = createTransportControls(viewer);
    restartRun.onclick = viewer.wrapAction(this.restartRun.bind(this));
    play.onclick = viewer.wrapAction(() => {
      const { stepIndex, ended } = viewer.timeline;
      if (!viewer.playing && (stepIndex >= this.endIndex || ended)) this.restartRun();
      viewer.setPlaying(!viewer.playing);
    });
    const link = createSandboxLink(viewer, this.options.getText("sandbox") ?? SANDBOX_URL);
    return createElement("div", { id: "transport" }, restartRun, play, step, stage, tick, link);
  }

  private createLayout(): HTMLElement {
    const { viewer, options } = this;
    const viewport = new Viewport(viewer);
    const caption = options.getText("caption");

    const placeholder =
      (caption ? "" : this.run.presentation.caption) ||
      "Press Play, or Tick to go a step at a time.";
    setUpSelection(viewer, viewport, caption ?? this.run.presentation.title);
    if (viewer.world === "exile" && !options.hasAttribute("registers"))
      viewport.element.append(createValueReadout(viewer));
    const includeEvents =
      (options.hasAttribute("slots") || options.hasAttribute("memory")) &&
      !options.hasAttribute("stage");
    const panels = createPanels(viewer, options);
    return createElement(
      "figure",
      { id: "figure" },
      createElement(
        "div",
        { id: "stage" },
        viewport.element,
        createElement("div", { id: "panels", hidden: !panels.length }, ...panels),
      ),
      this.createControls(),
      this.errorElement,
      createExplanation(viewer, createExplanationSource(viewer, placeholder, includeEvents)),
      createElement("figcaption", { hidden: !caption }, caption ?? ""),
    );
  }

  /** An error replaces the explanation until the next action. */
  private setUpErrorDisplay(): void {
    const { viewer, errorElement } = this;
    let errorActionCount = -1;
    viewer.showMessage = (message): void => {
      setText(errorElement, message.text);
      errorActionCount = message.isError ? viewer.actionCount : -1;
    };
    viewer.onRefresh(() => (errorElement.hidden = viewer.actionCount !== errorActionCount));
  }
}
