// The stages of a tick, and the explanation of the selected stage.
import type { StageInfo } from "../core/responses";
import type { Viewer } from "../core/viewer";
import {
  formatHex,
  createElement,
  markChanges,
  setPressed,
  setText,
  createChangeDetector,
} from "../dom";
import { formatFieldLabel } from "../core/fields";

/**
 * Returns the previewed stage; else the last tick's stage named in `presentation`, or its final
 * one.
 */
export function getDisplayedStage({
  preview,
  lastStages,
  presentation,
}: Viewer): StageInfo | undefined {
  if (preview) return preview.stages[preview.index];
  return lastStages.findLast(({ name }) => name === presentation.stage) ?? lastStages.at(-1);
}

export function createExplanation(viewer: Viewer, getText: () => string): HTMLElement {
  const element = createElement("p", { id: "sentence", tabIndex: 0 });
  viewer.onRefresh(() => {
    setText(element, getText());
  });
  return element;
}

/** Creates a readout of the plotted field, for layouts in which its register is not visible. */
export function createValueReadout(viewer: Viewer): HTMLElement {
  const element = createElement("span", { id: "readout" });
  viewer.onRefresh(() => {
    const [group, struct, fieldIndex, index] = viewer.plottedField ?? [0, 0, -1, 0];
    const { perSlot, fields = [] } = viewer.groups[group] ?? {};
    const field = fields[fieldIndex];
    element.hidden = !field || Boolean(perSlot && !viewer.slots[viewer.slot]);
    if (!field) return;
    const values = viewer.engine.sendCommand("get-values", { struct: { group, index: struct } });
    const [bits, value] = values.fields[fieldIndex]?.[index] ?? [0, 0];
    const digits = Math.ceil(field.width / 4);
    setText(element, `${formatFieldLabel(field, index)} = ${value} (${formatHex(bits, digits)})`);
  });
  return element;
}

/** Formats `sum` as a column addition in binary, with the carry highlighted. */
function formatSumRows(sum: number[]): (Node | string)[] {
  const rows = ["   vy", " + ay", "carry", "    ="].map((name, row) => {
    const value = sum[row] ?? 0;
    const bits = (value & 0xff).toString(2).padStart(8, name === "carry" ? " " : "0");
    return `${name} ${bits} ${String(value).padStart(3)}\n`;
  });
  return markChanges(rows, (row) => row === 2);
}

/** Creates a list with a button for each stage of the displayed slot. */
function createStageList(viewer: Viewer): HTMLElement {
  const list = createElement("div", { id: "stages" });
  const onListChange = createChangeDetector();
  const selectStage = viewer.wrapAction((index: number, stage: string) => {
    viewer.presentation = { ...viewer.presentation, stage };
    if (viewer.preview) viewer.showStage(viewer.preview, index);
  });
  viewer.onRefresh(() => {
    const { preview } = viewer;
    const stages = preview?.stages ?? viewer.lastStages;
    const current = getDisplayedStage(viewer);
    const slotStages = stages.flatMap(({ name, slot }, index) =>
      slot === current?.slot ? [{ name, index }] : [],
    );
    onListChange(slotStages, () => {
      list.replaceChildren(
        ...slotStages.map(({ name, index }) =>
          createElement("button", { onclick: selectStage.bind(null, index, name) }, name),
        ),
      );
    });
    slotStages.forEach(({ index }, i) => {
      const button = list.children[i] as HTMLElement;
      setPressed(button, stages[index] === current);
      button.classList.toggle("pending", preview !== null && index > preview.index);
    });
  });
  return list;
}

function formatStageTitle(viewer: Viewer, stage: StageInfo | undefined): string {
  const { tick } = viewer.timeline;
  if (!stage) return "Stages";
  const slotSuffix = stage.slot < 0 ? "" : `, slot ${stage.slot}`;
  return viewer.preview
    ? `Inside tick ${tick + 1}${slotSuffix}`
    : `What tick ${tick} did${slotSuffix}`;
}

export function createStagePanel(viewer: Viewer): HTMLElement {
  const title = createElement("h2", { id: "stages-title" });
  const routine = createElement("p", { id: "routine", className: "hint" });
  const sum = createElement("pre", { id: "sum" });
  const getPlaceholder = (): string =>
    viewer.slots[viewer.slot]
      ? "Press Stage to follow this slot through the next tick, one rule at a time."
      : "Choose a slot to see what each tick does to it.";
  const sentence = createExplanation(
    viewer,
    () => getDisplayedStage(viewer)?.sentence ?? getPlaceholder(),
  );
  viewer.onRefresh(() => {
    const stage = getDisplayedStage(viewer);
    const addressSuffix = stage?.address ? `, at ${formatHex(stage.address, 4)}` : "";
    setText(title, formatStageTitle(viewer, stage));
    setText(routine, stage?.routine ? `In the original: ${stage.routine}${addressSuffix}` : "");
    sum.hidden = !stage?.gravitySum;
    if (stage?.gravitySum) sum.replaceChildren(...formatSumRows(stage.gravitySum));
  });
  return createElement(
    "section",
    { id: "stage-section" },
    createElement("div", { className: "heading" }, title, createValueReadout(viewer)),
    createStageList(viewer),
    createElement("div", { id: "explanation" }, createElement("div", {}, sentence, routine), sum),
  );
}
