// The pointer tools: select, drop, paint and water.
import type { Viewer } from "../core/viewer";
import {
  clamp,
  getElement,
  createElement,
  setOptions,
  setPressed,
  setText,
  createChangeDetector,
} from "../dom";
import { type Viewport, type Point, TILE_SIZE } from "../components/viewport";

const HINTS = {
  Select: "Drag an object to throw it, or the background to pan. Scroll or pinch to zoom.",
  Drop: "Click to drop one there, or drag to throw it in.",
  Paint: "Click or drag to lay tiles.",
  Water: "Drag up or down to move the waterline there.",
};
type Tool = keyof typeof HINTS;

/** A shorter drag is a click. */
export const MIN_DRAG_PIXELS = 6;
const PIXELS_PER_SPEED_UNIT = 2;
/** A stroke is sampled at this interval, in tiles, so that a fast one leaves no gaps. */
const PAINT_STEP = 0.25;

export interface Gesture {
  onMove(current: Point, previous: Point): void;
  /** `position` is absent if the gesture was cancelled. */
  onEnd?(position?: Point): void;
}

export const getDistance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export class PointerTools {
  private tool: Tool = "Select";
  private readonly throwIndicator = createElement("div", { id: "throw", hidden: true });

  /** `viewer` must have an Exile scene loaded, from which the type lists are read. */
  constructor(
    private readonly viewer: Viewer,
    private readonly viewport: Viewport,
  ) {
    viewport.element.append(this.throwIndicator);
    this.populateTypeOptions();
    const buttons = (Object.keys(HINTS) as Tool[]).map((tool) =>
      createElement("button", { onclick: viewer.wrapAction(() => (this.tool = tool)) }, tool),
    );
    getElement("tools").append(...buttons);
    getElement("apply-tool").onclick = viewer.wrapAction(this.applyAtCentre.bind(this));
    const onSceneChange = createChangeDetector();
    viewer.onRefresh(() => {
      // The tool survives Undo, but is reset for a new scene, so that a click to focus cannot edit
      // it.
      const { presentation, fullGame } = viewer;
      onSceneChange([presentation.title, fullGame], () => (this.tool = "Select"));
      getElement("apply-tool").hidden = this.tool === "Select";
      for (const button of buttons) setPressed(button, button.textContent === this.tool);
      setText(getElement("tool-hint"), HINTS[this.tool]);
      getElement("drop-options").hidden = this.tool !== "Drop";
      getElement("paint-options").hidden = this.tool !== "Paint";
    });
  }

  /** Lets the keyboard use a tool, at a position that the arrow keys choose by panning. */
  private applyAtCentre(): void {
    const { x, y, width, height } = this.viewport.canvas.getBoundingClientRect();
    const centre = { x: x + width / 2, y: y + height / 2 };
    this.beginGesture(centre)?.onEnd?.(centre);
  }

  /** Returns whether a touch at `position` does more than pan, and so must not scroll the page. */
  shouldCaptureTouch(position: Point): boolean {
    return (
      this.viewer.world === "exile" &&
      (this.tool !== "Select" || this.viewport.hitTest(position).slot >= 0)
    );
  }

  beginGesture(position: Point): Gesture | undefined {
    const { viewer, viewport } = this;
    const { slot, waterlineIndex = 0 } = viewport.hitTest(position);
    const tool = viewer.world === "exile" ? this.tool : "Select";
    if (tool !== "Select") viewer.following = false;
    if (tool === "Paint") return this.beginPaint(position);
    if (tool === "Water") return this.beginWaterlineDrag(position, waterlineIndex);
    if (tool === "Drop") return this.beginDrop(position);
    const panView = (current: Point, previous: Point): void => {
      viewport.panCamera(previous.x - current.x, previous.y - current.y);
    };
    if (slot < 0) return { onMove: panView };
    viewer.selectSlot(slot);
    if (viewer.world !== "exile") return undefined;
    return this.beginThrow(position, (vx, vy) => {
      if (vx || vy)
        viewer.applyEdit({ set: { [`objects[${slot}].vx`]: vx, [`objects[${slot}].vy`]: vy } });
    });
  }

  private populateTypeOptions(): void {
    const { objects = [], tiles = [] } = this.viewer.engine.sendCommand("list-types");
    const names = objects.map(({ name }) => name).sort();
    const stone = tiles.find(({ name }) => name === "stone") ?? tiles[0];
    setOptions(
      getElement("object-type", HTMLSelectElement),
      names.map((name) => [name, name]),
      "boulder",
    );
    setOptions(
      getElement("tile-type", HTMLSelectElement),
      tiles.map(({ name, type }) => [String(type), name]),
      String(stone?.type),
    );
  }

  /** Pauses playback while the throw is aimed, then calls `onRelease` with its velocity. */
  private beginThrow(start: Point, onRelease: (vx: number, vy: number) => void): Gesture {
    const wasPlaying = this.viewer.playing;
    const bounds = this.viewport.canvas.getBoundingClientRect();
    this.viewer.playing = false;
    return {
      onMove: (current) => {
        this.throwIndicator.hidden = false;
        Object.assign(this.throwIndicator.style, {
          left: `${start.x - bounds.left}px`,
          top: `${start.y - bounds.top}px`,
          width: `${getDistance(start, current)}px`,
          transform: `rotate(${Math.atan2(current.y - start.y, current.x - start.x)}rad)`,
        });
      },
      onEnd: (position) => {
        this.throwIndicator.hidden = true;
        this.viewer.playing = wasPlaying;
        if (!position) return;
        const pixelsToSpeed = (pixels: number): number =>
          getDistance(start, position) < MIN_DRAG_PIXELS
            ? 0
            : clamp(Math.round(pixels / PIXELS_PER_SPEED_UNIT), -127, 127);
        onRelease(pixelsToSpeed(position.x - start.x), pixelsToSpeed(position.y - start.y));
      },
    };
  }

  private beginDrop(position: Point): Gesture {
    const { viewer } = this;
    const worldPosition = this.viewport.clientToWorld(position);
    return this.beginThrow(position, (vx, vy) => {
      const type = getElement("object-type", HTMLSelectElement).value;
      // Slot 0 is used last, and in the full game it is reserved for the player.
      const slotOrder = [...viewer.slots.keys()].slice(1, getElement("slots").childElementCount);
      const slot = [...slotOrder, ...(viewer.fullGame ? [] : [0])].find(
        (candidate) => !viewer.slots[candidate],
      );
      if (slot === undefined)
        throw new Error("Every slot is taken. Remove an object to make room.");
      viewer.applyEdit({ add: { type, slot, ...worldPosition, vx, vy } });
      viewer.selectSlot(slot);
    });
  }

  private beginPaint(start: Point): Gesture {
    const flips =
      (getElement("flip-x", HTMLInputElement).checked ? 0x80 : 0) |
      (getElement("flip-y", HTMLInputElement).checked ? 0x40 : 0);
    const tile = Number(getElement("tile-type", HTMLSelectElement).value) | flips;
    const painted = new Set<string>();
    let last: Point | undefined;
    const paintTile = (x: number, y: number): void => {
      if (!painted.has(`${x},${y}`))
        this.viewer.applyEdit(
          { paint: { x, y, rows: [tile.toString(16).padStart(2, "0")] } },
          painted.size > 0,
        );
      painted.add(`${x},${y}`);
      last = { x, y };
    };
    const paintAtPoint = (position: Point): void => {
      const worldPosition = this.viewport.clientToWorld(position);
      const [x, y] = [
        Math.floor(worldPosition.x / TILE_SIZE),
        Math.floor(worldPosition.y / TILE_SIZE),
      ];
      // Objects could pass between tiles that meet only at a corner.
      if (last && last.x !== x) paintTile(x, last.y);
      paintTile(x, y);
    };
    const onMove = (current: Point, previous: Point): void => {
      const steps = Math.ceil(
        getDistance(previous, current) / (PAINT_STEP * this.viewport.getZoom()),
      );
      for (let i = 1; i <= steps; i++)
        paintAtPoint({
          x: previous.x + ((current.x - previous.x) * i) / steps,
          y: previous.y + ((current.y - previous.y) * i) / steps,
        });
    };
    paintAtPoint(start);
    return { onMove };
  }

  private beginWaterlineDrag(start: Point, waterlineIndex: number): Gesture {
    const setWaterline = (position: Point): void => {
      const level = {
        [`world.waterlines[${waterlineIndex}]`]: this.viewport.clientToWorld(position).y,
      };
      this.viewer.applyEdit({ set: level }, position !== start);
    };
    setWaterline(start);
    return { onMove: setWaterline };
  }
}
