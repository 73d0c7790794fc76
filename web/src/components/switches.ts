// A switch for each of Exile's overlays and forces, with a description and why it is inactive.
import type { Viewer } from "../core/viewer";
import { capitalise } from "../core/messages";
import { createElement, setText } from "../dom";
import type { Viewport } from "./viewport";

type Overlay = [label: string, description: string, inactiveReason: string];

export const OVERLAYS: Record<string, Overlay> = {
  grid: ["Tile grid", "Tiles, each 256 fractions wide.", "no tile in view"],
  obstruction: ["Obstruction", "The outline that objects really hit.", "no rock in view"],
  boxes: ["Bounding boxes", "The rectangles that touch and bump.", "no object in view"],
  edges: ["Edges, angle", "Each edge’s depth in rock; the slope.", "no edge in rock"],
  velocity: ["Velocity", "An arrow as long as four ticks’ travel.", "nothing is moving"],
  wind: ["Wind field", "The gale, and the flow of windy tiles.", "no wind in view"],
  water: ["Water, depth", "The waterline, and each object’s depth.", "no water in view"],
  trails: ["Trails", "Where each object has lately been.", "nothing has moved"],
  names: ["Names", "Each object’s type, in its slot’s colour.", "no object in view"],
  dim: ["Dim scenery", "Darker rock, so that objects stand out.", "nothing to dim"],
};

/** A force is inactive if none of its stages ran in the selected object's last tick. */
const FORCES: Record<string, [description: string, stages: string[], inactiveReason: string]> = {
  gravity: ["Adds 1 to vy on every tick.", ["gravity"], "not acting on it"],
  inertia: ["Takes 1 off each speed every 16th tick.", ["gravity"], "not acting on it"],
  buoyancy: ["Lifts light things for each quarter under.", ["buoyancy"], "not in water"],
  drag: ["Water takes an eighth every 4th tick.", ["buoyancy"], "not in water"],
  "tile-wind": ["Some tiles blow, for 16 ticks in every 32.", ["tile wind"], "none blowing on it"],
  "surface-wind": ["A gale above ground, towards the middle.", ["surface wind"], "not in the gale"],
  "tile-collisions": [
    "Rock pushes objects out, and they bounce.",
    ["push out", "bounce", "stuck"],
    "clear of rock",
  ],
  "object-collisions": ["Objects bump, and share their speed.", ["touch", "bump"], "touching none"],
};

/** Testing for a blank overlay renders two extra frames, so one overlay is tested per interval. */
const CHECK_INTERVAL_MS = { paused: 30, playing: 400 };

class Switch {
  readonly input = createElement("input", { type: "checkbox" });
  readonly status = createElement("em");
  readonly element: HTMLElement;

  constructor(name: string, label: string, description: string, onchange: () => void) {
    Object.assign(this.input, { name, onchange });
    this.element = createElement(
      "div",
      { className: "switch", title: description },
      createElement("label", {}, this.input, label),
      this.status,
      createElement("small", {}, description),
    );
  }
}

function isOverlayBlank({ engine, overlays }: Viewer, viewport: Viewport, name: string): boolean {
  const renderOverlays = (overlayNames: string[]): Uint32Array => {
    const request = { ...viewport.createDrawRequest(), follow: false, overlays: overlayNames };
    const { buffer, byteOffset, length } = engine.getPixels(engine.sendCommand("draw", request));
    return new Uint32Array(buffer, byteOffset, length / 4);
  };
  const otherOverlays = [...overlays].filter((other) => other !== name);
  const pixelsWithout = renderOverlays(otherOverlays).slice();
  const pixelsWith = renderOverlays([...otherOverlays, name]);
  for (let i = 0; i < pixelsWithout.length; i++)
    if (pixelsWithout[i] !== pixelsWith[i]) return false;
  return true;
}

export function createOverlayPanel(viewer: Viewer, viewport: Viewport): HTMLElement {
  const switches = Object.entries(OVERLAYS).map(([name, [label, description, inactiveReason]]) => {
    const toggle = viewer.wrapAction(
      () => viewer.overlays.delete(name) || viewer.overlays.add(name),
    );
    return {
      name,
      inactiveReason,
      control: new Switch(name, label, description, toggle),
    };
  });
  let [checkIndex, pendingCheckCount, timer] = [0, 0, 0];

  function checkNextOverlay(): void {
    const enabled = switches.filter(({ name }) => viewer.overlays.has(name));
    const next = enabled[checkIndex++ % enabled.length];
    timer = 0;
    if (!next || viewer.world !== "exile") return;
    setText(
      next.control.status,
      isOverlayBlank(viewer, viewport, next.name) ? next.inactiveReason : "",
    );
    if (--pendingCheckCount > 0) scheduleCheck();
  }
  function scheduleCheck(): void {
    timer ||= window.setTimeout(
      checkNextOverlay,
      CHECK_INTERVAL_MS[viewer.playing ? "playing" : "paused"],
    );
  }

  viewer.onRefresh(() => {
    for (const { name, control } of switches) {
      control.input.checked = viewer.overlays.has(name);
      if (!control.input.checked) setText(control.status, "");
    }
    pendingCheckCount = viewer.overlays.size;
    scheduleCheck();
  });
  return createElement(
    "div",
    { id: "overlays" },
    ...switches.map(({ control }) => control.element),
  );
}

export const FORCE_NAMES = Object.keys(FORCES);

export function getDisabledForces(viewer: Viewer): string[] {
  const [group, , field] = viewer.findField("forces_off") ?? [0, 0, -1];
  const { fields } = viewer.engine.sendCommand("get-values", { struct: { group, index: 0 } });
  const bits = fields[field]?.[0]?.[0] ?? 0;
  return viewer.groups[group]?.fields[field]?.names.filter((_, bit) => (bits >> bit) & 1) ?? [];
}

export function setDisabledForces(viewer: Viewer, disabledForces: string[]): void {
  viewer.applyEdit({ set: { "world.forces_off": disabledForces } });
}

export function createForcePanel(viewer: Viewer, names = FORCE_NAMES): HTMLElement {
  const switches = names.map((name) => {
    const [description, stages, inactiveReason] = FORCES[name] ?? ["", [], ""];
    const toggle = viewer.wrapAction(() => {
      const disabledForces = new Set(getDisabledForces(viewer));
      if (!disabledForces.delete(name)) disabledForces.add(name);
      setDisabledForces(viewer, [...disabledForces]);
    });
    const control = new Switch(name, capitalise(name.replace("-", " ")), description, toggle);
    return { name, stages, inactiveReason, control };
  });
  viewer.onRefresh(() => {
    if (viewer.world !== "exile") return;
    const [disabledForces, lastStages] = [getDisabledForces(viewer), viewer.lastStages];
    for (const { name, stages, inactiveReason, control } of switches) {
      const inactive =
        lastStages.length > 0 && !lastStages.some((stage) => stages.includes(stage.name));
      control.input.checked = !disabledForces.includes(name);
      setText(
        control.status,
        disabledForces.includes(name) ? "off" : inactive ? inactiveReason : "",
      );
    }
  });
  return createElement("div", { id: "forces" }, ...switches.map(({ control }) => control.element));
}
