// Rings over the viewport on the selected tile and its related tiles, joined by lines.
import { TILE_SIZE, type Point, type Viewport, WORLD_SIZE } from "../../components/viewport";
import type { Tile } from "../../package/index";

const MIN_RING_RADIUS = 8;
/** The distance, in CSS pixels, over which the viewport's scale is measured. */
const PROBE_PIXELS = 100;

function createSvgElement(tag: string, attributes: Record<string, number | string>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Returns `offset` in the shorter direction round the world. */
const wrapOffset = (offset: number): number =>
  offset - WORLD_SIZE * Math.round(offset / WORLD_SIZE);

export class TileMarkers {
  private readonly element = createSvgElement("svg", {
    id: "level-markers",
    "aria-hidden": "true",
  });

  constructor(private readonly viewport: Viewport) {
    viewport.canvas.after(this.element);
  }

  /** Marks `tiles`, with a line from the first to each of the others. */
  drawTiles(tiles: Tile[]): void {
    if (tiles.length === 0) {
      if (this.element.hasChildNodes()) this.element.replaceChildren();
      return;
    }
    const { left, top, width, height } = this.viewport.canvas.getBoundingClientRect();
    const middle = { x: left + width / 2, y: top + height / 2 };
    const centre = this.viewport.clientToWorld(middle);
    const probe = this.viewport.clientToWorld({ x: middle.x + PROBE_PIXELS, y: middle.y });
    const scale = PROBE_PIXELS / Math.max(1, wrapOffset(probe.x - centre.x));
    // Only the first tile wraps, so that a line never goes round the edge of the world.
    const firstX = tiles[0]?.x ?? 0;
    const firstOffset = wrapOffset((firstX + 0.5) * TILE_SIZE - centre.x);
    const points = tiles.map(({ x, y }): Point => ({
      x: width / 2 + (firstOffset + (x - firstX) * TILE_SIZE) * scale,
      y: height / 2 + ((y + 0.5) * TILE_SIZE - centre.y) * scale,
    }));
    const radius = Math.max(MIN_RING_RADIUS, 0.6 * TILE_SIZE * scale);
    const [start = middle, ...others] = points;
    this.element.replaceChildren(
      ...others.map(({ x, y }) =>
        createSvgElement("line", { x1: start.x, y1: start.y, x2: x, y2: y }),
      ),
      ...points.map(({ x, y }) => createSvgElement("circle", { cx: x, cy: y, r: radius })),
    );
  }
}
