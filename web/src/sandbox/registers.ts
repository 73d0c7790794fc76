// The right panel: Exile's slots, the selected slot's fields, and the other groups, collapsed.
import type { FieldGroup } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getElement, createElement, setPressed, setText, createChangeDetector } from "../dom";
import { createRegisterPanel, RegisterList } from "../components/register-list";

/** Returns Exile's `world.edition`. */
export function getEditionIndex({ engine }: Viewer): number {
  return engine.sendCommand("get-fields", { paths: ["world.edition"] }).values[0] ?? 0;
}

function setUpSlots(viewer: Viewer): void {
  const count = viewer.groups.find(({ perSlot }) => perSlot)?.count ?? 0;
  for (let slot = 0; slot < count; slot++) {
    const button = createElement("button", {
      onclick: viewer.wrapAction(() => {
        viewer.selectSlot(slot);
        viewer.following = viewer.recentre = true;
      }),
    });
    getElement("slots").append(button);
    viewer.onReadoutRefresh(() => {
      const type = viewer.slots[slot] ?? "";
      setText(button, `${slot} ${type}`);
      if (button.title !== type) button.title = type;
      button.disabled = !type;
      setPressed(button, slot === viewer.slot);
    });
  }
}

function setUpGroups(viewer: Viewer): void {
  const onSceneChange = createChangeDetector();
  const expandedLists = new Map<number, RegisterList>();

  function createGroupSection(group: FieldGroup, groupIndex: number): HTMLElement {
    const body = createElement("div");
    const elementSelect = createElement("select", {
      ariaLabel: `Entry of ${group.name}`,
      hidden: !group.count,
    });
    elementSelect.append(
      ...Array.from({ length: group.count }, (_, i) => new Option(`Entry ${i}`)),
    );
    const summary = createElement("summary", {}, group.name.replaceAll("_", " "));
    const details = createElement("details", {}, summary, elementSelect, body);
    details.ontoggle = elementSelect.onchange = viewer.wrapAction(() => {
      const registerList = new RegisterList(viewer, [
        groupIndex,
        Math.max(0, elementSelect.selectedIndex),
      ]);
      body.replaceChildren(registerList.element);
      if (details.open) expandedLists.set(groupIndex, registerList);
      else expandedLists.delete(groupIndex);
    });
    return details;
  }

  viewer.onReadoutRefresh(() => {
    // The fields' addresses depend on the edition.
    onSceneChange(
      [viewer.world, viewer.fullGame, viewer.world === "exile" && getEditionIndex(viewer)],
      () => {
        expandedLists.clear();
        getElement("groups").replaceChildren(
          ...viewer.groups.flatMap((group, groupIndex) =>
            group.perSlot ? [] : [createGroupSection(group, groupIndex)],
          ),
        );
      },
    );
    for (const registerList of expandedLists.values()) registerList.updateDisplay();
  });
}

/** `viewer` must have an Exile scene loaded, from which the slot count is read. */
export function setUpRegisters(viewer: Viewer): void {
  setUpSlots(viewer);
  setUpGroups(viewer);
  getElement("registers").replaceWith(createRegisterPanel(viewer));
  getElement("remove").onclick = viewer.wrapAction(() => viewer.applyEdit({ remove: viewer.slot }));
  viewer.onReadoutRefresh(() => {
    const { slot } = viewer;
    const type = viewer.slots[slot] ?? "";
    setText(
      getElement("subject"),
      slot < 0 ? "No slot selected" : `Slot ${slot}: ${type || "empty"}`,
    );
    const isPlayer = viewer.world === "exile" && viewer.fullGame && slot === 0;
    getElement("remove", HTMLButtonElement).disabled = !type || isPlayer;
  });
}
