// Edits the selected ship's nose, roof and side vectors as three angles.
import type { Viewer } from "../core/viewer";
import { getElement, createElement } from "../dom";

type Vector = [number, number, number];
type Angles = [bearing: number, climb: number, bank: number];

const UNIT = 24576;
const DEGREE = Math.PI / 180;
const VECTORS = ["nose", "roof", "side"];
const ANGLES = [
  ["bearing", "0 points ahead, 90 to the right and 180 back at you"],
  ["climb", "90 points straight up"],
  ["bank", "about its own nose"],
];

const dotProduct = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function anglesToVectors(angles: Angles): [nose: Vector, roof: Vector, side: Vector] {
  const [bearing, climb, bank] = angles.map((angle) => angle * DEGREE) as Angles;
  const { sin, cos } = Math;
  const up: Vector = [-sin(bearing) * sin(climb), cos(climb), -cos(bearing) * sin(climb)];
  const level: Vector = [-cos(bearing), 0, sin(bearing)];
  const combineAxes = (upWeight: number, levelWeight: number): Vector =>
    up.map((component, i) => component * upWeight + (level[i] ?? 0) * levelWeight) as Vector;
  return [
    [sin(bearing) * cos(climb), sin(climb), cos(bearing) * cos(climb)],
    combineAxes(cos(bank), sin(bank)),
    combineAxes(-sin(bank), cos(bank)),
  ];
}

function vectorsToAngles([x, y, z]: Vector, roof: Vector): Angles {
  const [bearing, climb] = [Math.atan2(x, z) / DEGREE, Math.atan2(y, Math.hypot(x, z)) / DEGREE];
  const [, up, level] = anglesToVectors([bearing, climb, 0]);
  return [bearing, climb, Math.atan2(dotProduct(roof, level), dotProduct(roof, up)) / DEGREE];
}

function readVector(viewer: Viewer, name: string): Vector {
  const paths = [0, 1, 2].map((axis) => `ships[${viewer.slot}].${name}[${axis}]`);
  return viewer.engine.sendCommand("get-fields", { paths }).values as Vector;
}

export function setUpHeading(viewer: Viewer): void {
  const applyHeading = viewer.wrapAction(() => {
    const angles = inputs.map((input) => input.valueAsNumber) as Angles;
    if (!angles.every(Number.isFinite)) throw new Error("A heading is three numbers of degrees.");
    const assignments = anglesToVectors(angles).flatMap((vector, vectorIndex) =>
      vector.map((component, axis) => [
        `ships[${viewer.slot}].${VECTORS[vectorIndex] ?? ""}[${axis}]`,
        Math.round(component * UNIT),
      ]),
    );
    viewer.applyEdit({ set: Object.fromEntries(assignments) });
  });
  const inputs = ANGLES.map(([name = "", title]) => {
    const input = createElement("input", {
      type: "number",
      name,
      step: "any",
      onchange: applyHeading,
    });
    input.onfocus = viewer.wrapAction(() => {
      viewer.playing = false;
      input.select();
    });
    input.onblur = viewer.requestRefresh;
    getElement("heading").append(createElement("label", { title }, `${name}°`, input));
    return input;
  });
  viewer.onRefresh(() => {
    const hasShip = viewer.world === "elite" && Boolean(viewer.slots[viewer.slot]);
    getElement("heading").hidden = !hasShip;
    if (!hasShip) return;
    const angles = vectorsToAngles(readVector(viewer, "nose"), readVector(viewer, "roof"));
    inputs.forEach((input, i) => {
      if (!input.matches(":focus")) input.value = String(Math.round(angles[i] ?? 0));
    });
  });
}
