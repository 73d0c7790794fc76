// Elite's tables, and the controls for the version, the view and adding ships.
import type { Viewer } from "../core/viewer";
import { VERSION_TITLES } from "../core/messages";
import { getElement, createElement, setOptions, setPressed, createChangeDetector } from "../dom";
import { MemoryMap } from "../components/memory-map";
import { SlotTable } from "../components/slot-table";
import { createInspectionPanel } from "./inspect";
import { changeVersion } from "./versions";

const VIEWS = ["front", "rear", "left", "right"];

/**
 * Adds the selected type of ship ahead, at an angle that differs by slot so that each is visible.
 */
function addShip(viewer: Viewer): void {
  const angle = viewer.slots.filter(Boolean).length * 2.4;
  const position = [Math.round(520 * Math.cos(angle)), Math.round(300 * Math.sin(angle)), 1800];
  const type = getElement("ship-type", HTMLSelectElement).value;
  const ship = { position, roll: 127, ai: viewer.timeline.sceneInfo.behaviour ? 0xc1 : 0 };
  const { slot } = viewer.applyEdit(
    type === "station" ? { station: ship } : { add: { type, ...ship } },
  );
  if (typeof slot === "number") viewer.selectSlot(slot);
  else
    viewer.showMessage({ text: viewer.events[0]?.replace(/^Tick \d+: /, "") ?? "", isError: true });
}

/** Scrolls the slot table until the selected row is visible. */
function scrollToSelectedRow(): void {
  const [container, row] = [
    getElement("tables"),
    document.querySelector<HTMLElement>("#slot-rows .selected"),
  ];
  if (!row) return;
  const [outer, inner] = [container.getBoundingClientRect(), row.getBoundingClientRect()];
  container.scrollTop +=
    Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
}

export function setUpElitePanel(viewer: Viewer): void {
  const version = getElement("version", HTMLSelectElement);
  const [table, map, updateInspection] = [
    new SlotTable(viewer),
    new MemoryMap(viewer),
    createInspectionPanel(viewer),
  ];
  const [onSceneChange, onEventsChange, onSlotChange] = [
    createChangeDetector(),
    createChangeDetector(),
    createChangeDetector(),
  ];
  const views = VIEWS.map((view) =>
    createElement(
      "button",
      { onclick: viewer.wrapAction(() => viewer.applyEdit({ player: { view } }, true)) },
      view,
    ),
  );

  getElement("tables").prepend(table.element);
  getElement("bubble").append(map.element);
  getElement("views").append(...views);
  setOptions(version, Object.entries(VERSION_TITLES), "cassette");
  version.onchange = viewer.wrapAction(() => {
    const requested = version.value;
    version.value = viewer.engine.sendCommand("get-memory", { slot: -1 }).version;
    changeVersion(viewer, requested);
    version.value = requested;
  });
  getElement("add-ship").onclick = viewer.wrapAction(addShip.bind(null, viewer));
  getElement("labels").onchange = viewer.wrapAction(
    () => (viewer.showSlotNumbers = !viewer.showSlotNumbers),
  );

  viewer.onRefresh(() => {
    if (viewer.world !== "elite") return;
    const memory = viewer.engine.sendCommand("get-memory", { slot: viewer.slot });
    table.updateDisplay(memory);
    map.updateDisplay(memory);
    updateInspection(memory);
    for (const button of views) setPressed(button, button.textContent === memory.view);
    onSlotChange(viewer.slot, scrollToSelectedRow);
    onSceneChange(viewer.generation, () => {
      version.value = memory.version;
      const names =
        Object.values(viewer.engine.sendCommand("list-types"))[0]?.map(({ name }) => name) ?? [];
      setOptions(
        getElement("ship-type", HTMLSelectElement),
        names.map((name) => [name, name]),
        "cobra-mk3-trader",
      );
    });
    onEventsChange(viewer.events, () => {
      getElement("events").replaceChildren(
        ...viewer.events.map((line) => createElement("li", {}, line)),
      );
    });
  });
}
