// Elite's slot table and address table, side by side.
import type { Responses } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { formatHex, createElement, setText, createChangeDetector } from "../dom";

interface SlotRow {
  element: HTMLElement;
  number: HTMLElement;
  name: HTMLButtonElement;
  address: HTMLElement;
}

export class SlotTable {
  private readonly body = createElement("tbody", { id: "slot-rows" });
  private readonly slotTableLabel = createElement("small");
  private readonly addressTableLabel = createElement("small");
  readonly element = createElement(
    "table",
    { id: "slot-table" },
    createElement(
      "thead",
      {},
      createElement(
        "tr",
        {},
        createElement("th", {}, "Slot"),
        createElement(
          "th",
          { colSpan: 2, title: "The slot table holds each ship’s type" },
          "Type ",
          this.slotTableLabel,
        ),
        createElement(
          "th",
          { title: "The address table says where each block lies" },
          "Block ",
          this.addressTableLabel,
        ),
      ),
    ),
    this.body,
  );
  private rows: SlotRow[] = [];
  private readonly onVersionChange = createChangeDetector();

  constructor(private readonly viewer: Viewer) {}

  updateDisplay(memory: Responses["get-memory"]): void {
    this.onVersionChange(memory.version, () => {
      this.rows = memory.slots.map((_, slot) => this.createRow(slot));
      this.body.replaceChildren(...this.rows.map(({ element }) => element));
      setText(this.slotTableLabel, `FRIN ${formatHex(memory.slotTable, 4)}`);
      setText(this.addressTableLabel, `UNIV ${formatHex(memory.addressTable, 4)}`);
    });
    const { removedSlot, slot: selected } = this.viewer;
    memory.slots.forEach(({ type, number, block }, slot) => {
      const row = this.rows[slot];
      if (!row) return;
      setText(row.number, String(number));
      setText(row.name, type || "empty");
      setText(row.address, formatHex(block, 4));
      row.name.disabled = !type;
      row.element.classList.toggle("empty", !type);
      row.element.classList.toggle("selected", slot === selected && type !== "");
      if (removedSlot >= 0 && slot >= removedSlot && type) row.element.classList.add("moved");
    });
  }

  private createRow(slot: number): SlotRow {
    const [number, address] = [createElement("td"), createElement("td")];
    const name = createElement("button");
    const element = createElement(
      "tr",
      {},
      createElement("td", {}, String(slot)),
      number,
      createElement("td", {}, name),
      address,
    );
    element.onclick = this.viewer.wrapAction(() => {
      if (!name.disabled) this.viewer.selectSlot(slot);
    });
    element.onanimationend = (): void => {
      element.classList.remove("moved");
    };
    return { element, number, name, address };
  }
}
