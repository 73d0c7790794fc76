// The canvas that shows the world, and its camera.
import type { Engine } from "../core/engine";
import { parseInteger } from "../core/fields";
import type { Frame, Json, PixelBuffer as Drawn, Responses } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { capitalise } from "../core/messages";
import { clamp, createElement, setText } from "../dom";

export const TILE_SIZE = 256;
export const WORLD_SIZE = 256 * TILE_SIZE;
const MAX_ZOOM = 1024;
/** Requests take integers, so a zoom is sent in fixed point with this denominator. */
const ZOOM_UNIT = 256;
const MAX_PIXELS = 1_400_000;
const MAP_ONLY_OVERLAYS = ["dim", "obstruction"];

export interface Point {
  x: number;
  y: number;
}

export const wrapWorldX = (x: number): number =>
  ((Math.round(x) % WORLD_SIZE) + WORLD_SIZE) % WORLD_SIZE;

export function copyToCanvas(canvas: HTMLCanvasElement, engine: Engine, buffer: Drawn): void {
  const { width, height } = buffer;
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const image = new ImageData(engine.getPixels(buffer), width, height);
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
}

export class Viewport {
  readonly canvas = createElement("canvas", { id: "view", role: "img", ariaLabel: "The world" });
  private readonly notice = createElement("p", { id: "notice", hidden: true });
  private readonly recording = createElement("p", { id: "recording", hidden: true });
  readonly element = createElement(
    "div",
    { id: "viewport" },
    this.canvas,
    createElement("div", { id: "notices" }, this.recording, this.notice),
  );
  size = { width: 1, height: 1 };
  private frame: Frame = { address: 0, width: 1, height: 1 };

  constructor(private readonly viewer: Viewer) {
    new ResizeObserver(viewer.wrapAction(() => (this.size = this.measureCanvas()))).observe(
      this.canvas,
    );
    viewer.onRefresh(() => {
      this.drawFrame();
      this.updateNotices();
    });
  }

  private measureCanvas(): { width: number; height: number } {
    return {
      width: Math.max(1, this.canvas.clientWidth),
      height: Math.max(1, this.canvas.clientHeight),
    };
  }

  /** Canvas pixels per CSS pixel. It is an integer, so that text scales evenly. */
  private get pixelRatio(): number {
    const { width, height } = this.size;
    return devicePixelRatio >= 1.5 && width * height * 4 <= MAX_PIXELS ? 2 : 1;
  }

  get isMapView(): boolean {
    return this.viewer.world === "exile" && !this.viewer.nativeScreen;
  }

  getMinZoom(): number {
    return Math.min(this.size.width, this.size.height) / (WORLD_SIZE / TILE_SIZE);
  }

  /** Returns the CSS pixels per tile of the last frame. */
  getZoom(): number {
    const { width, height, zoom = ZOOM_UNIT } = this.frame;
    return (zoom / ZOOM_UNIT) * Math.min(this.size.width / width, this.size.height / height);
  }

  createDrawRequest(): Json {
    const { camera, slot, overlays, following, nativeScreen, showSlotNumbers } = this.viewer;
    const { pixelRatio, size } = this;
    return {
      x: wrapWorldX(camera.x),
      y: clamp(Math.round(camera.y), 0, WORLD_SIZE),
      zoom: clamp(Math.round(camera.zoom * pixelRatio * ZOOM_UNIT), 1, MAX_ZOOM * ZOOM_UNIT),
      width: clamp(size.width * pixelRatio, 1, 4096),
      height: clamp(size.height * pixelRatio, 1, 4096),
      textScale: pixelRatio,
      overlays: [...overlays],
      follow: following,
      labels: showSlotNumbers,
      slot,
      nativeScreen,
    };
  }

  /** Returns the frame's pixel under `client`, allowing for a native screen being scaled to fit. */
  private clientToPixel(client: Point): Point {
    const bounds = this.canvas.getBoundingClientRect();
    const { width, height } = this.frame;
    const scale = Math.max(width / bounds.width, height / bounds.height);
    return {
      x: Math.round(width / 2 + (client.x - bounds.left - bounds.width / 2) * scale),
      y: Math.round(height / 2 + (client.y - bounds.top - bounds.height / 2) * scale),
    };
  }

  hitTest(client: Point): Responses["hit-test"] {
    const { x, y } = this.clientToPixel(client);
    return this.viewer.engine.sendCommand("hit-test", {
      ...this.createDrawRequest(),
      pixelX: x,
      pixelY: y,
    });
  }

  clientToWorld(client: Point): Point {
    const pixel = this.clientToPixel(client);
    const { x = 0, y = 0, zoom = 1, width, height } = this.frame;
    const scale = (TILE_SIZE * ZOOM_UNIT) / zoom;
    return {
      x: wrapWorldX(x + (pixel.x - width / 2) * scale),
      y: clamp(Math.round(y + (pixel.y - height / 2) * scale), 0, WORLD_SIZE - 1),
    };
  }

  /** Moves the camera by `deltaX` and `deltaY` CSS pixels. */
  panCamera(deltaX: number, deltaY: number): void {
    if (!this.isMapView) return;
    const { x, y, zoom } = this.viewer.camera;
    this.viewer.following = false;
    this.viewer.camera = {
      x: x + (deltaX * TILE_SIZE) / zoom,
      y: clamp(y + (deltaY * TILE_SIZE) / zoom, 0, WORLD_SIZE),
      zoom,
    };
  }

  /** Zooms by `factor` about the client point `anchor`, or about the followed object. */
  zoomBy(factor: number, anchor?: Point): void {
    if (!this.isMapView) return;
    const { camera, following } = this.viewer;
    const zoom = clamp(camera.zoom * factor, this.getMinZoom(), MAX_ZOOM / this.pixelRatio);
    const bounds = this.canvas.getBoundingClientRect();
    const shift = anchor && !following ? TILE_SIZE / camera.zoom - TILE_SIZE / zoom : 0;
    this.viewer.camera = {
      x: camera.x + ((anchor?.x ?? 0) - bounds.left - bounds.width / 2) * shift,
      y: clamp(
        camera.y + ((anchor?.y ?? 0) - bounds.top - bounds.height / 2) * shift,
        0,
        WORLD_SIZE,
      ),
      zoom,
    };
  }

  private fitInitialRows(): void {
    const { viewer, size } = this;
    const { minVisibleRows, ...presentation } = viewer.presentation;
    if (!minVisibleRows || size.height === 1) return;
    const zoom = Math.min(viewer.camera.zoom, Math.floor(size.height / minVisibleRows));
    viewer.camera = { ...viewer.camera, zoom };
    viewer.presentation = presentation;
  }

  private drawFrame(): void {
    const { viewer } = this;
    this.fitInitialRows();
    this.frame = viewer.engine.sendCommand("draw", this.createDrawRequest());
    const selected = this.frame.objects?.find(({ slot }) => slot === viewer.slot);
    if (viewer.recentre && selected) {
      viewer.camera = { ...viewer.camera, x: selected.x, y: selected.y };
      this.frame = viewer.engine.sendCommand("draw", this.createDrawRequest());
    }
    // Recentring is repeated until the canvas has been measured.
    viewer.recentre &&= this.size.width === 1;
    if (this.isMapView && viewer.following)
      viewer.camera = { ...viewer.camera, x: this.frame.x ?? 0, y: this.frame.y ?? 0 };
    copyToCanvas(this.canvas, viewer.engine, this.frame);
    if (viewer.world === "exile" && viewer.nativeScreen) this.drawPaintedTiles();

    // Shrinking without smoothing would lose thin lines.
    const displayScale =
      Math.min(this.size.width / this.frame.width, this.size.height / this.frame.height) *
      devicePixelRatio;
    this.canvas.classList.toggle("pixelated", this.isMapView || displayScale >= 2);
    this.element.classList.toggle("altered", this.frame.isOriginal === false);
  }

  /**
   * The game plots a tile only when it scrolls into view, and its screen is part of the state. So
   * painted tiles are copied over it from the map, drawn with the same camera.
   */
  private drawPaintedTiles(): void {
    const { engine, timeline, overlays } = this.viewer;
    const { x = 0, y = 0, zoom = 1, width, height } = this.frame;
    const [tilePixels, patches] = [zoom / ZOOM_UNIT, timeline.listPaintedPatches()];
    const rectangles = patches.flatMap((patch) => {
      const rows = patch.rows as string[];
      const offsetX =
        wrapWorldX(parseInteger(patch.x) * TILE_SIZE - x + WORLD_SIZE / 2) - WORLD_SIZE / 2;
      const left = width / 2 + (offsetX / TILE_SIZE) * tilePixels;
      const top = height / 2 + (parseInteger(patch.y) - y / TILE_SIZE) * tilePixels;
      const columnCount = (rows[0]?.match(/[\da-f]{2}/gi) ?? []).length;
      const [patchWidth, patchHeight] = [columnCount * tilePixels, rows.length * tilePixels];
      const isVisible = left < width && top < height && left > -patchWidth && top > -patchHeight;
      return isVisible ? [[left, top, patchWidth, patchHeight] as const] : [];
    });
    if (!rectangles.length) return;
    const map = engine.sendCommand("draw", {
      ...this.createDrawRequest(),
      x,
      y,
      zoom,
      width,
      height,
      follow: false,
      nativeScreen: false,
      overlays: [...overlays].filter((name) => !MAP_ONLY_OVERLAYS.includes(name)),
    });
    const image = new ImageData(engine.getPixels(map), width, height);
    for (const rectangle of rectangles)
      this.canvas.getContext("2d")?.putImageData(image, 0, 0, ...rectangle);
  }

  private updateNotices(): void {
    const { engine, timeline } = this.viewer;
    const { notice } = engine.sendCommand("get-values");
    this.element.classList.toggle("cockpit", this.viewer.world === "elite");
    this.notice.hidden = !notice;
    setText(this.notice, capitalise(notice));
    this.recording.hidden = !timeline.hasFutureInput("keys");
    const keys = timeline.nextInput?.keys.join(", ");
    this.recording.classList.toggle("idle", !keys);
    setText(this.recording, `Recorded keys: ${keys || "none now"}`);
  }
}
