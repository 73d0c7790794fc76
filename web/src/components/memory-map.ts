// Elite's memory: blocks from the bottom, line heaps from the top, and the gap between.
import type { Responses, Slot } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { formatHex, createElement, setPressed, setText } from "../dom";

/** A larger gap, in bytes, is drawn truncated so that the other regions stay visible. */
const MAX_DRAWN_GAP = 1100;

/** Each ship's block and heap elements persist across slot changes, so that they animate. */
export class MemoryMap {
  private readonly top = createElement("small");
  private readonly bottom = createElement("small");
  private readonly gap = createElement("span", { id: "memory-gap" });
  private readonly map = createElement(
    "div",
    { id: "memory-map", role: "group", ariaLabel: "Memory map" },
    this.gap,
  );
  readonly element = createElement("figure", { id: "memory" }, this.top, this.map, this.bottom);
  private readonly regions: { block: HTMLElement; heap: HTMLElement }[] = [];

  constructor(private readonly viewer: Viewer) {}

  updateDisplay(memory: Responses["get-memory"]): void {
    const ships = memory.slots.filter(({ type }) => type);
    if (this.viewer.removedSlot >= 0) this.removeRegions(this.viewer.removedSlot, 1);
    this.removeRegions(ships.length, Infinity);
    while (this.regions.length < ships.length)
      this.regions.push({ block: this.createRegion("block"), heap: this.createRegion("heap") });

    const bottom = memory.slots[0]?.block ?? 0;
    const blocksEnd = bottom + ships.length * memory.blockSize;
    const top = memory.heapTop || bottom + memory.slots.length * memory.blockSize;
    const heapsStart = memory.heapTop ? memory.heapBottom : top;
    const gap = heapsStart - blocksEnd;
    const omittedBytes = gap > MAX_DRAWN_GAP ? gap - MAX_DRAWN_GAP / 4 : 0;
    const positionRegion = (element: HTMLElement, address: number, size: number): void => {
      const scale = 100 / (top - bottom - omittedBytes);
      element.style.bottom = `${(address - bottom - (address > blocksEnd ? omittedBytes : 0)) * scale}%`;

      element.style.height = `${size * scale}%`;
    };

    ships.forEach((ship: Slot, slot) => {
      const regions = this.regions[slot];
      if (!regions) return;
      const { heap = 0, heapSize = 0 } = ship;
      this.labelRegion(
        regions.block,
        slot,
        `block ${slot}`,
        `${ship.type}: ${memory.blockSize} bytes at ${formatHex(ship.block, 4)}`,
      );
      this.labelRegion(
        regions.heap,
        slot,
        `heap ${slot}`,
        `${ship.type}: ${heapSize} bytes of lines at ${formatHex(heap, 4)}`,
      );
      positionRegion(regions.block, ship.block, memory.blockSize);
      positionRegion(regions.heap, heap, heapSize);
      regions.heap.hidden = heap < heapsStart || heap >= top;
    });
    positionRegion(this.gap, blocksEnd, Math.max(0, gap - omittedBytes));
    setText(this.gap, `${gap} free`);
    setText(this.top, memory.heapTop ? `${formatHex(top, 4)} heaps ↓` : "no heaps");
    setText(this.bottom, `${formatHex(bottom, 4)} blocks ↑`);
  }

  private labelRegion(region: HTMLElement, slot: number, text: string, title: string): void {
    setText(region.firstChild as HTMLElement, text);
    region.ariaLabel = text;
    if (region.title !== title) region.title = title;
    region.dataset.slot = String(slot);
    setPressed(region, slot === this.viewer.slot);
  }

  private createRegion(className: string): HTMLElement {
    const region = createElement("button", { className }, createElement("span"));
    region.onclick = this.viewer.wrapAction(() => {
      this.viewer.selectSlot(Number(region.dataset.slot));
    });
    this.map.append(region);
    return region;
  }

  private removeRegions(first: number, count: number): void {
    for (const { block, heap } of this.regions.splice(first, count)) {
      block.remove();
      heap.remove();
    }
  }
}
