// What the player holds, has in the pockets and has collected, by name.
import type { Viewer } from "../../core/viewer";
import { createChangeDetector, createElement } from "../../dom";

export const formatName = (name: string): string => name.replaceAll("-", " ");

function listInventory({ engine }: Viewer): [label: string, text: string][] {
  const { report } = engine.sendCommand("inspect-world", { playerOnly: true });
  const formatList = (names: string[]): string => names.map(formatName).join(", ") || "nothing";
  const energies = Object.entries(report.energy ?? {}).map(([name, energy]) => `${name} ${energy}`);
  return [
    ["Holding", formatName(report.held ?? "nothing")],
    ["Pockets", formatList(report.pockets ?? [])],
    ["Collected", formatList(report.collected)],
    ["Selected", formatName(report.weapon ?? "nothing")],
    ["Energy", formatList(energies)],
    ["Teleports", `${report.teleports?.length ?? 0} remembered`],
  ];
}

export function createInventory(viewer: Viewer): HTMLElement {
  const list = createElement("dl", { id: "inventory" });
  const detectChange = createChangeDetector();
  viewer.onRefresh(() => {
    if (viewer.world !== "exile" || !viewer.fullGame) return;
    const rows = listInventory(viewer);
    detectChange(rows, () => {
      list.replaceChildren(
        ...rows.flatMap(([label, text]) => [
          createElement("dt", {}, label),
          createElement("dd", {}, text),
        ]),
      );
    });
  });
  return list;
}
