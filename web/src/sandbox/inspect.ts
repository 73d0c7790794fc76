// Shows the selected ship's block, working copy, line heap and blueprint.
import type { Responses } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getElement, createElement, markChanges, setText, createChangeDetector } from "../dom";

type Inspection = Responses["inspect-ship"];

const splitHexBytes = (hex: string): string[] => hex.match(/../g) ?? [];

function createByteRow(
  title: string,
  bytes: string[],
  isChanged: (index: number) => boolean,
): HTMLElement[] {
  return [
    createElement("p", { className: "hint" }, title),
    createElement(
      "p",
      { className: "bytes" },
      ...markChanges(
        bytes.map((byte) => `${byte} `),
        isChanged,
      ),
    ),
  ];
}

function createBlockRows(stored: string[], working: string[]): HTMLElement[] {
  const rows = createByteRow(`Its ${stored.length}-byte block (K%)`, stored, () => false);
  if (!working.length) return rows;
  const isEqual = working.join() === stored.join();
  const title = `The working copy (INWK), ${isEqual ? "now the same" : "not yet written back"}`;
  return [...rows, ...createByteRow(title, working, (i) => working[i] !== stored[i])];
}

/** Returns a canvas with the top, side and front views of a blueprint. */
function drawOrthographicViews({ vertices = [], edges = [] }: Inspection): HTMLElement {
  const viewSize = 220;
  const canvas = createElement("canvas", {
    width: 3 * viewSize,
    height: viewSize,
    role: "img",
    ariaLabel: "The blueprint from above, beside and ahead",
  });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  const scale = (viewSize * 0.45) / Math.max(1, ...vertices.flat().map(Math.abs));
  const views = [
    [0, 2],
    [2, 1],
    [0, 1],
  ] as const;
  views.forEach(([horizontalAxis, verticalAxis], i) => {
    for (const edge of edges) {
      context.beginPath();
      for (const vertexIndex of edge) {
        const vertex = vertices[vertexIndex] ?? [0, 0, 0];
        context.lineTo(
          viewSize * (i + 0.5) + vertex[horizontalAxis] * scale,
          viewSize / 2 - vertex[verticalAxis] * scale,
        );
      }
      context.strokeStyle = "#6ebeff";
      context.lineWidth = 2;
      context.stroke();
    }
  });
  return canvas;
}

function createHeapRows({ heap, drawn, exploding }: Inspection): HTMLElement[] {
  if (heap === undefined)
    return [createElement("p", { className: "hint" }, "This version keeps no line heaps.")];
  const bytes = splitHexBytes(heap);
  const usedBytes = drawn && !exploding ? parseInt(bytes[0] ?? "0", 16) : 0;
  const description = exploding
    ? "It now holds the explosion."
    : usedBytes
      ? `The ${Math.floor(usedBytes / 4)} lines on screen are marked: drawing them again erases the ship.`
      : "The ship is out of view, so none is in use.";
  return createByteRow(
    `Its line heap: a length, then x1 y1 x2 y2 for each line. ${description}`,
    bytes,
    (i) => i < usedBytes,
  );
}

function createInspectionRows(ship: Inspection): HTMLElement[] {
  if (!ship.figures)
    return [
      createElement(
        "p",
        { className: "hint" },
        "A planet or sun has neither: it is drawn by rule.",
      ),
    ];
  const summary = `${ship.vertices?.length ?? 0} vertices, ${ship.edges?.length ?? 0} edges, ${ship.faces ?? 0} faces`;
  const statistics = Object.entries(ship.figures).flatMap(([name, value]) => [
    createElement("dt", {}, String(value)),
    createElement("dd", {}, name),
  ]);
  return [
    ...createHeapRows(ship),
    createElement("p", { className: "hint" }, `Its blueprint: ${summary}`),
    drawOrthographicViews(ship),
    createElement("dl", {}, ...statistics),
  ];
}

export function createInspectionPanel(viewer: Viewer): (memory: Responses["get-memory"]) => void {
  const details = getElement("inspect", HTMLDetailsElement);
  const [onBlockChange, onInspectionChange] = [createChangeDetector(), createChangeDetector()];
  details.ontoggle = viewer.requestRefresh;
  return ({ stored = "", working = "", decision = "" }) => {
    const hasTactics =
      viewer.timeline.sceneInfo.behaviour &&
      stored &&
      !/^(planet|sun)/.test(viewer.slots[viewer.slot] ?? "");
    setText(
      getElement("decision"),
      decision || (hasTactics ? "It has not had to think so far." : ""),
    );
    onBlockChange([stored, working], () => {
      getElement("blocks").replaceChildren(
        ...(stored ? createBlockRows(splitHexBytes(stored), splitHexBytes(working)) : []),
      );
    });
    details.hidden = !stored;
    if (!stored || !details.open) return;
    const ship = viewer.engine.sendCommand("inspect-ship", { slot: viewer.slot });
    onInspectionChange(ship, () => {
      getElement("inspection").replaceChildren(...createInspectionRows(ship));
    });
  };
}
