// Exile's level in the sandbox. Nothing about it is displayed until the user asks for it.
import { createElement } from "../dom";
import { addPanel, type Sandbox } from "../sandbox/features";
import { createInventory } from "./level/inventory";
import { createLayerSwitches } from "./level/layers";
import { LevelSelection } from "./level/selection";

export default function setUpLevel({ viewer, viewport }: Sandbox): void {
  const selection = new LevelSelection(viewer, viewport);
  const hint = "These reveal the level. Click a door in the picture for its key and switches.";
  addPanel(
    { id: "level-section", title: "Level", after: "overlay-section", world: "exile" },
    createElement("p", { className: "hint" }, hint),
    createLayerSwitches(viewer),
    selection.element,
  );
  const inventory = createInventory(viewer);
  const panel = addPanel(
    { id: "inventory-section", title: "Inventory", after: "slot-section", world: "exile" },
    inventory,
  );
  viewer.onRefresh(() => {
    panel.hidden = !viewer.fullGame;
  });
}
