// A checkbox for each item of equipment, and a warning for a key that requires a missing item.
import type { Engine } from "../core/engine";
import { findSceneError } from "../core/recording";
import type { Json } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getElement, createElement } from "../dom";
import { readSetting, writeSetting } from "./storage";

/** Each item's label, by its name in a scene. */
const ITEMS: Record<string, string> = {
  ecm: "E.C.M.",
  "energy-bomb": "energy bomb",
  "docking-computer": "docking computer",
  "escape-pod": "escape pod",
  "galactic-drive": "galactic drive",
  "fuel-scoops": "fuel scoops",
  "energy-unit": "energy unit",
  "large-cargo-bay": "large cargo bay",
  "beam-laser": "beam laser",
  "mining-laser": "mining laser",
  "military-laser": "military laser",
};

/** The item or resource to report as missing when the engine lists a key as disabled. */
const KEY_REQUIREMENTS: Record<string, string> = {
  ecm: "ecm",
  bomb: "energy-bomb",
  dock: "docking-computer",
  "cancel-dock": "docking-computer",
  "escape-pod": "escape-pod",
  "galactic-hyperspace": "galactic-drive",
  fire: "laser in this view",
  "arm-missile": "missiles left",
  "unarm-missile": "missiles left",
  "fire-missile": "missiles left",
};

/** The field that an item sets, and its values with and without the item. */
interface EquipmentField {
  path: string;
  fittedValue: unknown;
  unfittedValue: unknown;
}

/** Returns each value of the commander, keyed by the path that a `set` step takes. */
function flattenCommanderFields({ player, flight }: Json): Map<string, unknown> {
  const flattenValue = (path: string, value: unknown): [string, unknown][] =>
    Array.isArray(value) ? value.map((item, i) => [`${path}[${i}]`, item]) : [[path, value]];
  return new Map(
    Object.entries({ player, flight }).flatMap(([group, fields]) =>
      Object.entries(fields ?? {}).flatMap(([name, value]) =>
        flattenValue(`${group}.${name}`, value),
      ),
    ),
  );
}

/** Returns each item's field in `version`, by comparing ships with and without the item. */
function findEquipmentFields(engine: Engine, version: string): Map<string, EquipmentField> {
  const createScene = (equipment: string[]): string =>
    JSON.stringify({ world: "elite", version, start: "Lave", equipment });
  const getCommanderFields = (equipment: string[]): Map<string, unknown> =>
    flattenCommanderFields(engine.sendCommand("run-scene", {}, createScene(equipment)).result);
  const availableItems = Object.keys(ITEMS).filter(
    (name) => !findSceneError(engine, createScene([name])),
  );
  return new Map(
    availableItems.map((name) => {
      const baseline = getCommanderFields([]);
      const [path = "", fittedValue] =
        [...getCommanderFields([name])].find(([item, value]) => value !== baseline.get(item)) ?? [];
      return [name, { path, fittedValue, unfittedValue: baseline.get(path) ?? false }];
    }),
  );
}

export class Equipment {
  disabledKeys: string[] = [];
  /** The items that the user has ticked, which every new flight starts with. */
  private readonly selectedItems = new Set(
    [readSetting("equipment")].flat().filter((name) => typeof name === "string"),
  );
  private readonly fieldsByVersion = new Map<string, Map<string, EquipmentField>>();

  constructor(private readonly viewer: Viewer) {
    const checkboxes = Object.entries(ITEMS).map(([name, label]) => {
      const checkbox = createElement("input", { type: "checkbox", name });
      checkbox.onchange = viewer.wrapAction(() => {
        this.setItemFitted(name, checkbox.checked);
      });
      getElement("equipment").append(createElement("label", {}, checkbox, label));
      return checkbox;
    });
    viewer.onRefresh(() => {
      this.disabledKeys = viewer.engine.sendCommand("get-course").course?.disabledKeys ?? [];
      if (viewer.world !== "elite") return;
      const availableItems = this.getAvailableItems();
      const tickedItems = viewer.fullGame
        ? this.getFittedItems(availableItems)
        : this.selectedItems;
      for (const checkbox of checkboxes) {
        checkbox.disabled = !availableItems.has(checkbox.name);
        checkbox.checked = tickedItems.has(checkbox.name) && !checkbox.disabled;
      }
    });
  }

  /** Returns the equipment for a new flight: the selected items, and those that the ship has. */
  getSelectedItems(version: string): string[] {
    const fittedItems = this.viewer.fullGame ? this.getFittedItems(this.getAvailableItems()) : [];
    const availableItems = this.getAvailableItems(version);
    const names = [...this.selectedItems, ...fittedItems].filter((name) =>
      availableItems.has(name),
    );
    return [...new Map(names.map((name) => [availableItems.get(name)?.path, name])).values()];
  }

  /** Shows why `key` has no effect, if it is disabled. */
  warnIfKeyDisabled(key: string): void {
    if (!this.disabledKeys.includes(key)) return;
    const requirement = KEY_REQUIREMENTS[key] ?? "use for that key";
    const button = { label: "Fit one", callback: this.setItemFitted.bind(this, requirement, true) };
    this.viewer.showMessage({
      text: `Your ship has no ${ITEMS[requirement] ?? requirement}`.replace(/\.?$/, "."),
      buttons: this.getAvailableItems().has(requirement) ? [button] : [],
    });
  }

  private getAvailableItems(
    version = getElement("version", HTMLSelectElement).value,
  ): Map<string, EquipmentField> {
    const availableItems =
      this.fieldsByVersion.get(version) ?? findEquipmentFields(this.viewer.engine, version);
    this.fieldsByVersion.set(version, availableItems);
    return availableItems;
  }

  private getFittedItems(availableItems: Map<string, EquipmentField>): Set<string> {
    const paths = [...availableItems.values()].map(({ path }) => path);
    const { values } = this.viewer.engine.sendCommand("get-fields", { paths });
    const fittedItems = [...availableItems].filter(
      ([, field], i) => values[i] === Number(field.fittedValue),
    );
    return new Set(fittedItems.map(([name]) => name));
  }

  private setItemFitted(name: string, fitted: boolean): void {
    const availableItems = this.getAvailableItems();
    const field = availableItems.get(name);
    if (!field) return;
    if (this.viewer.fullGame)
      this.viewer.applyEdit({
        set: { [field.path]: fitted ? field.fittedValue : field.unfittedValue },
      });
    // The lasers share one mount.
    for (const [other, { path }] of availableItems)
      if (path === field.path) this.selectedItems.delete(other);
    if (fitted) this.selectedItems.add(name);
    writeSetting("equipment", [...this.selectedItems]);
  }
}
