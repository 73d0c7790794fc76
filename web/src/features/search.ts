// "Fly there": searches for a route in a worker, and plays it as recorded keys.
import workerSource from "search-worker";
import { TILE_SIZE } from "../components/viewport";
import { getEngineModule } from "../core/embedded";
import { readRecording } from "../core/recording";
import type { Json } from "../core/responses";
import { createChangeDetector, createElement, setPressed, setText } from "../dom";
import { addPanel, type Sandbox } from "../sandbox/features";
import type { SearchProgress, SearchReport, SearchRequest } from "./search/messages";

const MAX_TICKS = 4_000_000;
const EXAMPLE_GOALS = { exile: "tile=158,95", elite: "dock" };

class SearchPanel {
  private readonly goalInput = createElement("input", {
    id: "search-goal",
    ariaLabel: "Goal",
    autocapitalize: "off",
    spellcheck: false,
  });
  private readonly submitButton = createElement("button", { id: "search-submit" });
  private readonly pickButton = createElement(
    "button",
    { id: "fly-there", type: "button", className: "exile" },
    "Fly there",
  );
  private readonly status = createElement("p", { id: "search-status", role: "status" });
  private worker: Worker | undefined;
  private isPicking = false;

  constructor(private readonly sandbox: Sandbox) {
    const { viewer, viewport } = sandbox;
    const form = createElement("form", {}, this.goalInput, this.submitButton, this.pickButton);
    const options = { id: "search-section", title: "Route search", after: "tool-section" };
    const panel = addPanel(options, form, this.status);
    form.onsubmit = viewer.wrapAction((event: SubmitEvent) => {
      event.preventDefault();
      if (this.worker) this.worker.postMessage("stop");
      else this.startSearch(this.goalInput.value.trim() || this.goalInput.placeholder);
    });
    this.pickButton.onclick = viewer.wrapAction(() => {
      this.isPicking = !this.isPicking;
      viewer.nativeScreen &&= !this.isPicking;
      setText(this.status, this.isPicking ? "Click where the player should go." : "");
    });
    viewport.element.addEventListener("pointerdown", viewer.wrapAction(this.pickTile.bind(this)), {
      capture: true,
    });
    const onSceneChange = createChangeDetector();
    viewer.onRefresh(() => {
      onSceneChange(viewer.generation, () => {
        if (this.worker || this.isPicking) this.endSearch("");
      });
      panel.hidden = !viewer.fullGame;
      this.goalInput.placeholder = EXAMPLE_GOALS[viewer.world];
      this.pickButton.disabled = this.worker !== undefined;
      setPressed(this.pickButton, this.isPicking);
      setText(this.submitButton, this.worker ? "Stop" : "Find route");
    });
  }

  private pickTile(event: PointerEvent): void {
    if (!this.isPicking || event.button) return;
    event.stopPropagation();
    const { x, y } = this.sandbox.viewport.clientToWorld({ x: event.clientX, y: event.clientY });
    this.goalInput.value = `tile=${Math.floor(x / TILE_SIZE)},${Math.floor(y / TILE_SIZE)}`;
    this.startSearch(this.goalInput.value);
  }

  private startSearch(goal: string): void {
    const { viewer, games } = this.sandbox;
    viewer.setPlaying(false);
    const [currentRun, { stepIndex }] = [viewer.timeline.toScene(), viewer.timeline];
    const scene = viewer.engine.sendCommand("save-scene");
    const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(url));
    this.isPicking = false;
    setText(this.status, "Searching…");
    worker.onerror = viewer.wrapAction(() => {
      this.endSearch("The search failed to run.");
    });
    worker.onmessage = viewer.wrapAction(({ data }: MessageEvent<SearchReport>) => {
      URL.revokeObjectURL(url);
      if ("error" in data) this.endSearch(data.error);
      else if (!data.route) this.showProgress(data);
      else if (!data.found) this.endSearch(data.description ?? "");
      else {
        this.endSearch(`Found a route of ${data.routeTicks} ticks.`);
        this.playRoute(currentRun, stepIndex, data.route.steps);
      }
    });
    void getEngineModule().then((module) => {
      const gameFiles = games.files;
      const request: SearchRequest = { module, gameFiles, scene, goal, maxTicks: MAX_TICKS };
      worker.postMessage(request);
    });
  }

  private showProgress({ found, routeTicks, simulatedTicks }: SearchProgress): void {
    const percentage = Math.floor((100 * simulatedTicks) / MAX_TICKS);
    setText(
      this.status,
      found ? `Shortening a route of ${routeTicks} ticks…` : `Searching… ${percentage}%`,
    );
  }

  private endSearch(statusText: string): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.isPicking = false;
    setText(this.status, statusText);
  }

  /** Replaces the run, undoably, with `currentRun` and then `routeSteps`, and plays those. */
  private playRoute(currentRun: Json, stepIndex: number, routeSteps: Json[]): void {
    const { viewer } = this.sandbox;
    const steps = [...(currentRun.steps as Json[]), ...routeSteps];
    const recording = { ...readRecording(viewer.engine, { ...currentRun, steps }), stepIndex };
    const presentation = { ...viewer.captureRun().presentation, camera: undefined };
    if (viewer.world === "exile") presentation.slot = 0;
    viewer.openRun({ recording, presentation, modified: true });
    viewer.setPlaying(true);
  }
}

export default function setUpSearch(sandbox: Sandbox): void {
  new SearchPanel(sandbox);
}
