// A checkbox for each overlay that reveals the level.
import type { Viewer } from "../../core/viewer";
import { capitalise } from "../../core/messages";
import { createElement } from "../../dom";

const LAYERS = [
  "doors",
  "switches",
  "wiring",
  "transporters",
  "nests",
  "turrets",
  "items",
  "legend",
];

export function createLayerSwitches(viewer: Viewer): HTMLElement {
  const checkboxes = LAYERS.map((name) => {
    const onchange = viewer.wrapAction(
      () => viewer.overlays.delete(name) || viewer.overlays.add(name),
    );
    return createElement("input", { type: "checkbox", name, onchange });
  });
  viewer.onRefresh(() => {
    for (const checkbox of checkboxes) checkbox.checked = viewer.overlays.has(checkbox.name);
  });
  const labels = checkboxes.map((checkbox) =>
    createElement("label", {}, checkbox, capitalise(checkbox.name)),
  );
  return createElement("div", { id: "level-layers" }, ...labels);
}
