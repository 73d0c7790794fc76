// The galactic chart, which covers the viewport while it is open.
import type { Course, System } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getElement, setPressed, setText, createChangeDetector } from "../dom";
import type { Viewport, Point } from "../components/viewport";

/** The chart is 256 units wide and 128 high; a unit is 0.4 light years. */
const WIDTH = 256;
const TENTHS_PER_UNIT = 4;
/** The extent of the short-range view's shorter side, in units. */
const SHORT_RANGE_SPAN = 46;

const GOVERNMENTS = [
  "anarchy",
  "feudal",
  "multi-government",
  "dictatorship",
  "communist",
  "confederacy",
  "democracy",
  "corporate state",
];
const COLOURS = {
  unreachable: "#9aa1b2",
  reachable: "#6ebeff",
  current: "#ffffff",
  selected: "#ffd75a",
};

export interface ChartState {
  systems: System[];
  /** Absent unless the player is in this galaxy. */
  course?: Course;
  selected: number;
}

export const formatLightYears = (tenths: number): string => (tenths / 10).toFixed(1);

export const isInRange = ({ distance = Infinity }: System, course?: Course): boolean =>
  distance <= (course?.fuel ?? 0);

export function describeSelection({ systems, course, selected }: ChartState): string {
  const system = systems[selected];
  if (!system) return "Choose a system.";
  const label = `${system.name} (${GOVERNMENTS[system.government] ?? "?"})`;
  if (!course) return `${label}: press Launch or Arrive to fly there.`;
  const fuel = `fuel for ${formatLightYears(course.fuel)}`;
  if (selected === course.system && course.offCourse)
    return `You are lost in witchspace, with ${fuel} light years. Choose a system.`;
  if (selected === course.system) return `${label} is where you are, with ${fuel} light years.`;
  const summary = `${label} is ${formatLightYears(system.distance ?? 0)} light years away, and you have ${fuel}`;
  return `${summary}: ${isInRange(system, course) ? "press the hyperspace key" : "too far"}.`;
}

export class Chart {
  private readonly canvas = getElement("chart-view", HTMLCanvasElement);
  private readonly onStateChange = createChangeDetector();
  private shortRange = true;
  /** Whether opening the chart paused playback. */
  private hasPaused = false;
  private positions: Point[] = [];

  constructor(
    viewer: Viewer,
    private readonly viewport: Viewport,
    onSelect: (system: number) => void,
  ) {
    const chart = getElement("chart");
    viewport.element.append(chart);
    getElement("show-chart").onclick = getElement("close-chart").onclick = viewer.wrapAction(() => {
      chart.hidden = !chart.hidden;
      // On a phone, the keypad is at the top of the page.
      if (chart.hidden) window.scrollTo(0, 0);
      else this.hasPaused = viewer.playing;
      viewer.setPlaying(chart.hidden && this.hasPaused);
    });
    getElement("whole-galaxy").onclick = viewer.wrapAction(
      () => (this.shortRange = !this.shortRange),
    );
    this.canvas.onclick = viewer.wrapAction(({ offsetX, offsetY }: MouseEvent) => {
      const distances = this.positions.map(({ x, y }) => Math.hypot(x - offsetX, y - offsetY));
      onSelect(distances.indexOf(Math.min(...distances)));
    });
    viewer.onRefresh(() => {
      chart.hidden ||= viewer.playing || viewer.world !== "elite";
      getElement("stage").classList.toggle("chart-open", !chart.hidden);
      setPressed(getElement("show-chart"), !chart.hidden);
      setPressed(getElement("whole-galaxy"), !this.shortRange);
    });
  }

  updateDisplay(chartState: ChartState): void {
    if (getElement("chart").hidden) return;
    setText(getElement("chart-text"), describeSelection(chartState));
    this.onStateChange(
      [chartState, this.shortRange, this.viewport.size],
      this.drawChart.bind(this, chartState),
    );
  }

  private drawChart({ systems, course, selected }: ChartState): void {
    const { canvas, shortRange } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const context = canvas.getContext("2d");
    if (!context) return;
    context.scale(devicePixelRatio, devicePixelRatio);

    const centre = (shortRange && systems[course?.system ?? selected]) || {
      x: WIDTH / 2,
      y: WIDTH / 2,
    };
    const scale = shortRange
      ? Math.min(width, height) / SHORT_RANGE_SPAN
      : Math.min(width, 2 * height) / (WIDTH + 12);
    this.positions = systems.map(({ x, y }) => ({
      x: width / 2 + (x - centre.x) * scale,
      y: height / 2 + ((y - centre.y) * scale) / 2,
    }));

    // After a mis-jump the ship is at no system, and only the colours show the range.
    const currentPosition = course?.offCourse ? undefined : this.positions[course?.system ?? -1];
    if (currentPosition && course)
      fillCircle(context, currentPosition, (course.fuel / TENTHS_PER_UNIT) * scale, "#6ebeff30");
    const classifySystem = (system: System, systemIndex: number): keyof typeof COLOURS =>
      systemIndex === selected
        ? "selected"
        : currentPosition && systemIndex === course?.system
          ? "current"
          : isInRange(system, course)
            ? "reachable"
            : "unreachable";
    const labels = new LabelLayout(context, width);
    for (const kind of ["selected", "current", "reachable", "unreachable"] as const)
      systems.forEach((system, systemIndex) => {
        const position = this.positions[systemIndex];
        const hasLabel = shortRange || kind === "selected" || kind === "current";
        if (!position || classifySystem(system, systemIndex) !== kind) return;
        fillCircle(context, position, hasLabel ? 3 : 1.5, COLOURS[kind]);
        if (hasLabel) labels.addLabel(system.name, position);
      });
  }
}

function fillCircle(
  context: CanvasRenderingContext2D,
  { x, y }: Point,
  radius: number,
  colour: string,
): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Draws each label to the right of its system, or else to the left; omits it if both overlap. */
class LabelLayout {
  private static readonly HEIGHT = 12;
  private readonly occupiedBounds: { left: number; right: number; y: number }[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly width: number,
  ) {
    context.font = `${LabelLayout.HEIGHT}px system-ui, sans-serif`;
    context.textBaseline = "middle";
  }

  addLabel(name: string, { x, y }: Point): void {
    const { width } = this.context.measureText(name);
    const isFree = (left: number): boolean =>
      left >= 0 &&
      left + width <= this.width &&
      this.occupiedBounds.every(
        (other) =>
          Math.abs(other.y - y) >= LabelLayout.HEIGHT ||
          other.right < left ||
          other.left > left + width,
      );
    const left = x < 0 || x > this.width ? undefined : [x + 6, x - 6 - width].find(isFree);
    if (left === undefined) return;
    this.occupiedBounds.push({ left, right: left + width, y });
    this.context.fillText(name, left, y);
  }
}
