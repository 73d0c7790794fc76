// Plots one field over the last few hundred ticks.
import type { Viewer } from "../core/viewer";
import { createElement, setText } from "../dom";
import { formatFieldPath } from "../core/fields";

const MARGIN = { left: 54, right: 6, top: 7, bottom: 7 };
const MIN_POINTS = 100;

interface Size {
  width: number;
  height: number;
}

function drawPlot(canvas: HTMLCanvasElement, { width, height }: Size, values: number[]): void {
  const context = canvas.getContext("2d");
  const [pixelWidth, pixelHeight] = [
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
  ];
  if (canvas.width !== pixelWidth || canvas.height !== pixelHeight)
    [canvas.width, canvas.height] = [pixelWidth, pixelHeight];
  if (!context) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  if (!values.length) return;

  const [min, max] = [Math.min(...values), Math.max(...values)];
  const step = (width - MARGIN.left - MARGIN.right) / Math.max(MIN_POINTS, values.length);
  const valueToY = (value: number): number =>
    max === min
      ? height / 2
      : MARGIN.top + ((max - value) / (max - min)) * (height - MARGIN.top - MARGIN.bottom);

  context.font = "11px monospace";
  context.textAlign = "right";
  context.textBaseline = "middle";
  const zeroLabelFits =
    min < 0 && max > 0 && Math.min(valueToY(0) - valueToY(max), valueToY(min) - valueToY(0)) > 11;
  for (const level of zeroLabelFits ? [min, 0, max] : [min, max]) {
    context.fillStyle = "#9aa1b2";
    context.fillText(String(level), MARGIN.left - 6, valueToY(level));
    context.fillStyle = "#2c3140";
    context.fillRect(MARGIN.left, Math.round(valueToY(level)), width, 1);
  }
  // A step plot, since a value is constant for the duration of a tick.
  context.beginPath();
  values.forEach((value, i) => {
    context.lineTo(MARGIN.left + i * step, valueToY(value));
    context.lineTo(MARGIN.left + (i + 1) * step, valueToY(value));
  });
  context.strokeStyle = "#6ebeff";
  context.lineWidth = 1.5;
  context.stroke();
}

export function createPlotPanel(viewer: Viewer): HTMLElement {
  const title = createElement("h2", { id: "plot-title" });
  const canvas = createElement("canvas", { id: "plot", role: "img", ariaLabel: "The plot" });
  // The size is cached, since reading it while drawing would force a layout on every frame.
  let size: Size = { width: 0, height: 0 };
  new ResizeObserver(([entry]) => {
    size = entry?.contentRect ?? size;
    viewer.requestRefresh();
  }).observe(canvas);
  viewer.onReadoutRefresh(() => {
    const { groups, plottedField, engine } = viewer;
    setText(
      title,
      plottedField ? `${formatFieldPath(groups, plottedField)} over time` : "Nothing is plotted",
    );
    const values = engine.sendCommand("get-values").plot;
    drawPlot(canvas, size, values);
    canvas.ariaLabel = values.length
      ? `A plot of ${values.length} values, from ${Math.min(...values)} to ${Math.max(...values)}`
      : "An empty plot";
  });
  return createElement("section", { id: "plot-section" }, title, canvas);
}
