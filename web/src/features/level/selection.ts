// The search box, and the description of a fixture or item that was clicked or found.
import { type Point, TILE_SIZE, type Viewport } from "../../components/viewport";
import { capitalise } from "../../core/messages";
import type { Viewer } from "../../core/viewer";
import { createChangeDetector, createElement } from "../../dom";
import type { Fixture, Item, Level, Tile } from "../../package/index";
import { getDistance, MIN_DRAG_PIXELS } from "../../sandbox/tools";
import { formatName } from "./inventory";
import { TileMarkers } from "./markers";

type LevelState = Omit<Level, "tiles">;

/** A button that moves the camera to a tile. */
interface Target extends Tile {
  label: string;
}

const MAX_RESULTS = 12;
const CLICKABLE_KINDS = new Set(["door", "switch", "transporter"]);

const normaliseName = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, " ");
const isSameTile = (a: Tile, b: Tile): boolean => a.x === b.x && a.y === b.y;

function itemToTarget({ type, x, y, location }: Item): Target {
  const position = { held: "(held)", pocket: "(in a pocket)" }[location as string];
  return { x, y, label: `${formatName(type)} ${position ?? `at (${x}, ${y})`}` };
}

function fixtureToTarget({ kind, x, y }: Fixture): Target {
  return { x, y, label: `${kind} at (${x}, ${y})` };
}

/** Returns the fixtures that are wired to the one at `index`, its destination, and its key. */
function findRelatedTargets({ fixtures, links, items }: LevelState, index: number): Target[] {
  const { key, destination } = fixtures[index] ?? {};
  const wired = links
    .filter(({ source, target }) => source === index || target === index)
    .flatMap(({ source, target }) => fixtures[source === index ? target : source] ?? []);
  return [
    ...wired.map(fixtureToTarget),
    ...(destination ? [{ x: destination[0], y: destination[1], label: "its destination" }] : []),
    ...items.filter(({ type }) => type === key).map(itemToTarget),
  ];
}

/** Returns the items whose names contain `query`, and the fixtures of a kind that equals it. */
function searchLevel({ items, fixtures }: LevelState, query: string): Target[] {
  const targets = [
    ...items.filter(({ type }) => normaliseName(type).includes(query)).map(itemToTarget),
    ...fixtures.filter(({ kind }) => kind === query).map(fixtureToTarget),
  ];
  return [...new Map(targets.map((target) => [target.label, target])).values()];
}

export class LevelSelection {
  private readonly input = createElement("input", {
    id: "level-search",
    placeholder: "Find an item, such as red key",
    ariaLabel: "Find an item",
    autocomplete: "off",
  });
  private readonly summary = createElement("p", { id: "level-summary", role: "status" });
  private readonly buttons = createElement("div", { id: "level-targets" });
  readonly element = createElement("div", {}, this.input, this.summary, this.buttons);
  private readonly markers: TileMarkers;
  private readonly detectChange = createChangeDetector();
  private selectedTile: Tile | undefined;
  private generation = 0;
  private cachedLevel: { version: string; level: LevelState } | undefined;

  constructor(
    private readonly viewer: Viewer,
    private readonly viewport: Viewport,
  ) {
    this.markers = new TileMarkers(viewport);
    this.input.oninput = viewer.wrapAction(() => (this.selectedTile = undefined));
    this.input.onkeydown = ({ key }): void => {
      if (key === "Enter") this.buttons.querySelector("button")?.click();
    };
    let pressPoint: Point = { x: 0, y: 0 };
    viewport.canvas.addEventListener("pointerdown", ({ clientX, clientY }) => {
      pressPoint = { x: clientX, y: clientY };
    });
    const handleClick = ({ clientX, clientY }: MouseEvent): void => {
      const point = { x: clientX, y: clientY };
      if (viewer.world === "exile" && getDistance(pressPoint, point) < MIN_DRAG_PIXELS)
        this.selectPoint(point);
    };
    viewport.canvas.addEventListener("click", viewer.wrapAction(handleClick));
    viewer.onRefresh(this.updateDisplay.bind(this));
  }

  private getLevel(): LevelState {
    const { engine, generation, actionCount, timeline } = this.viewer;
    const version = [generation, actionCount, timeline.stepIndex].join();
    if (this.cachedLevel?.version !== version)
      this.cachedLevel = { version, level: engine.sendCommand("get-level").level };
    return this.cachedLevel.level;
  }

  /** A tripwire is invisible, so it can be clicked only while an overlay shows it. */
  private selectPoint(client: Point): void {
    const { x, y } = this.viewport.clientToWorld(client);
    const tile = { x: Math.floor(x / TILE_SIZE), y: Math.floor(y / TILE_SIZE) };
    const { overlays } = this.viewer;
    const fixture = this.getLevel().fixtures.find((candidate) => isSameTile(candidate, tile));
    const showsTripwires = overlays.has("switches") || overlays.has("wiring");
    const kind = fixture?.kind ?? "";
    const isClickable = CLICKABLE_KINDS.has(kind) || (kind === "tripwire" && showsTripwires);
    this.selectedTile = isClickable ? tile : undefined;
    if (isClickable) this.input.value = "";
  }

  private showTile(tile: Tile): void {
    const { viewer } = this;
    viewer.following = viewer.nativeScreen = false;
    viewer.camera = {
      ...viewer.camera,
      x: (tile.x + 0.5) * TILE_SIZE,
      y: (tile.y + 0.5) * TILE_SIZE,
    };
    if (this.input.value) this.selectedTile = tile;
  }

  private describeSelection(): { text: string; targets: Target[]; marked: Tile[] } {
    const [query, tile] = [normaliseName(this.input.value).trim(), this.selectedTile];
    if (this.viewer.world !== "exile" || (!query && !tile))
      return { text: "", targets: [], marked: [] };
    const level = this.getLevel();
    const index = level.fixtures.findIndex((fixture) => tile && isSameTile(fixture, tile));
    const description = capitalise(level.fixtures[index]?.description ?? "");
    const related = findRelatedTargets(level, index);
    const marked = tile ? [tile, ...related] : [];
    if (!query) return { text: description, targets: related, marked };
    const results = searchLevel(level, query);
    const count = results.length > 0 ? `${results.length} found.` : "None is in the level now.";
    const limit = results.length > MAX_RESULTS ? ` The first ${MAX_RESULTS} are listed.` : "";
    return { text: description || count + limit, targets: results.slice(0, MAX_RESULTS), marked };
  }

  private updateDisplay(): void {
    if (this.generation !== this.viewer.generation) {
      this.generation = this.viewer.generation;
      this.selectedTile = undefined;
      this.input.value = "";
    }
    const { text, targets, marked } = this.describeSelection();
    this.markers.drawTiles(marked);
    if (this.summary.textContent !== text) {
      this.summary.textContent = text;
      // The panel may be scrolled out of view when a door is clicked.
      if (text && !this.input.value && !this.viewer.playing)
        this.summary.scrollIntoView({ block: "nearest" });
    }
    this.detectChange(targets, () => {
      const createButton = (target: Target): HTMLElement =>
        createElement(
          "button",
          { onclick: this.viewer.wrapAction(this.showTile.bind(this, target)) },
          target.label,
        );
      this.buttons.replaceChildren(...targets.map(createButton));
    });
  }
}
