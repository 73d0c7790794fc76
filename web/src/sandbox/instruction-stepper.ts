// Steps through the recorded execution of the original's routine, one instruction at a time.
import type { Instruction, MachineCode, Registers } from "../core/responses";
import { clamp, getElement, formatHex, createElement, markChanges, setText } from "../dom";

const FLAG_NAMES = { N: "negative", V: "overflow", Z: "zero", C: "carry" };

const toBinaryDigits = (value: number): string[] => value.toString(2).padStart(8, "0").split("");

/** Creates a row for each line. A gap in the addresses marks the start of another routine. */
function createListingRows({ lines, steps }: MachineCode): HTMLElement[] {
  const fields = new Map<number, Set<string>>();
  for (const { line, byte } of steps) {
    const names = fields.get(line) ?? new Set();
    fields.set(line, byte?.field ? names.add(byte.field) : names);
  }
  return lines.map(({ address, text }, index) => {
    const previous = lines[index - 1];
    const names = [...(fields.get(index) ?? [])];
    const row = createElement(
      "li",
      {},
      createElement("span", {}, formatHex(address, 4)),
      createElement("b", {}, text),
      createElement("span", {}, names.slice(0, 2).join(", ") + (names.length > 2 ? "…" : "")),
    );
    row.classList.toggle("not-run", !fields.has(index));
    row.classList.toggle(
      "routine-start",
      !!previous && previous.address + previous.bytes.length / 2 !== address,
    );
    return row;
  });
}

/**
 * Finds the first addition whose carry comes from a compare, which is how Exile applies gravity.
 * Returns the line of each.
 */
function findCarryFromCompare({
  lines,
  steps,
}: MachineCode): [compare: number, add: number] | undefined {
  let compareLine: number | undefined;
  for (const { line } of steps) {
    const text = lines[line]?.text ?? "";
    if (compareLine !== undefined && /^ADC/i.test(text)) return [compareLine, line];
    if (/^(CMP|CP[XY])/i.test(text)) compareLine = line;
    else if (/^(ADC|SBC|ASL|LSR|RO[LR]|CLC|SEC|PLP)/i.test(text)) compareLine = undefined;
  }
  return undefined;
}

function createRegisterRows(current: Registers, previous: Registers): HTMLElement[] {
  return (["a", "x", "y"] as const).map((name) => {
    const [bits, previousBits] = [toBinaryDigits(current[name]), toBinaryDigits(previous[name])];
    return createElement(
      "div",
      {},
      `${name.toUpperCase()} ${formatHex(current[name], 2)} `,
      ...markChanges(bits, (bit) => bits[bit] !== previousBits[bit]),
    );
  });
}

function createFlagIndicators(current: Registers, previous: Registers): HTMLElement[] {
  return Object.entries(FLAG_NAMES).map(([letter, title]) => {
    const isSet = current.flags.includes(letter);
    const changed = isSet !== previous.flags.includes(letter);
    return createElement(changed ? "mark" : "span", { title }, `${letter}=${Number(isSet)}`);
  });
}

/** Creates one row for each address that `executed` accessed, most recent first. */
function createAccessRows(executed: Instruction[]): HTMLElement[] {
  const latest = new Map<number, HTMLElement>();
  executed.forEach(({ byte }, index) => {
    if (!byte) return;
    const { address, field, read, written } = byte;
    const row = createElement(
      "li",
      { className: index === executed.length - 1 ? "latest" : "" },
      createElement("span", {}, formatHex(address, address > 0xff ? 4 : 2)),
      createElement("span", {}, field),
      createElement(
        "b",
        {},
        written === undefined ? formatHex(read ?? 0, 2) : `← ${formatHex(written, 2)}`,
      ),
    );
    latest.delete(address);
    latest.set(address, row);
  });
  return [...latest.values()].reverse();
}

export class InstructionStepper {
  private readonly slider = getElement("instruction", HTMLInputElement);
  private readonly listing = getElement("listing");
  private code?: MachineCode;
  /** How many instructions have been run. */
  private executedCount = 0;

  constructor() {
    const targetGetters: Record<string, () => number> = {
      "instruction-back": () => this.executedCount - 1,
      "instruction-on": () => this.executedCount + 1,
      "instruction-over": () => this.getStepOverTarget(),
    };
    for (const [id, getTarget] of Object.entries(targetGetters))
      getElement(id).onclick = () => {
        this.seekInstruction(getTarget());
      };
    this.slider.oninput = () => {
      this.seekInstruction(this.slider.valueAsNumber);
    };
  }

  setCode(code: MachineCode | undefined): void {
    this.code = code;
    getElement("machine").hidden = !code;
    setText(getElement("machine-title"), code ? `${code.game} (${code.variant})` : "The original");
    if (!code) return;
    this.slider.max = String(code.steps.length);
    this.listing.replaceChildren(...createListingRows(code));
    this.showCarrySource(code);
    this.seekInstruction(0);
  }

  private showCarrySource(code: MachineCode): void {
    const lineIndices = findCarryFromCompare(code) ?? [];
    const [compare, add] = lineIndices.map((lineIndex) => {
      const { text = "", address = 0 } = code.lines[lineIndex] ?? {};
      this.listing.children[lineIndex]?.classList.add("carry-source");
      return `${text} at ${formatHex(address, 4)}`;
    });
    setText(
      getElement("carry-source"),
      compare && add ? `${compare} sets or clears the carry that ${add} adds.` : "",
    );
  }

  /** Returns the instruction count after the next instruction or, for a call, after its return. */
  private getStepOverTarget(): number {
    const steps = this.code?.steps ?? [];
    const depth = steps[this.executedCount]?.depth ?? 0;
    const next = steps.findIndex(
      (step, index) => index > this.executedCount && step.depth <= depth,
    );
    return next < 0 ? steps.length : next;
  }

  private seekInstruction(count: number): void {
    if (!this.code) return;
    const { start, steps, agrees } = this.code;
    this.slider.valueAsNumber = this.executedCount = clamp(count, 0, steps.length);
    const [previous, last, next] = [-2, -1, 0].map((offset) => steps[this.executedCount + offset]);
    getElement("cpu-registers").replaceChildren(
      ...createRegisterRows(last ?? start, previous ?? start),
    );
    getElement("cpu-flags").replaceChildren(
      ...createFlagIndicators(last ?? start, previous ?? start),
    );
    getElement("accesses").replaceChildren(...createAccessRows(steps.slice(0, this.executedCount)));
    const result = agrees ? "the same result as ours" : "NOT the same result as ours";
    setText(getElement("instruction-count"), `${this.executedCount} of ${steps.length}`);
    setText(getElement("comparison"), next ? "" : `It ends with ${result}.`);
    this.highlightInstruction(last, next);
  }

  /** Scrolls only the listing, so that on a phone the buttons do not move. */
  private highlightInstruction(last: Instruction | undefined, next: Instruction | undefined): void {
    const rows = [...this.listing.children] as HTMLElement[];
    rows.forEach((row, line) => {
      row.ariaCurrent = line === last?.line ? "step" : null;
      row.classList.toggle("next", line === next?.line);
    });
    const row = rows[(last ?? next)?.line ?? 0];
    const { scrollTop, clientHeight } = this.listing;
    const [top, margin] = [row?.offsetTop ?? 0, 3 * (row?.offsetHeight ?? 0)];
    if (top < scrollTop || top > scrollTop + clientHeight - margin)
      this.listing.scrollTop = top - margin;
  }
}
