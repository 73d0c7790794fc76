// One value in the register panel: decimal, hex, binary and meaning.
import { EngineError } from "../core/engine";
import { formatFieldLabel, formatFieldPath } from "../core/fields";
import type { Field, FieldRef } from "../core/responses";
import type { Viewer } from "../core/viewer";

import { formatHex, createElement, markChanges, setPressed, setText } from "../dom";

/** Returns `inputText` as a value for `set`. Hex and binary are read as the field's raw bits. */
function normaliseInput({ encoding, width }: Field, inputText: string): string {
  const [, digits, binary] = /^(?:(?:&|\$|0x)([\da-f]+)|(?:%|0b)([01 ]+))$/i.exec(inputText) ?? [];
  const bits = digits ? parseInt(digits, 16) : parseInt(binary?.replaceAll(" ", "") ?? "", 2);
  const sign = 2 ** (width - 1);
  if (encoding === "boolean") {
    const token = String(isNaN(bits) ? inputText.toLowerCase() : bits);
    return { "1": "true", yes: "true", "0": "false", no: "false" }[token] ?? inputText;
  }
  const negative = bits >= sign && bits < 2 * sign;
  if (negative && encoding === "signed") return String(bits - 2 * sign);
  if (negative && encoding === "sign-magnitude") return String(sign - bits);
  return isNaN(bits) ? inputText : String(bits);
}

function formatValueNames(field: Field, value: number): string {
  if (field.encoding === "choice" || (field.encoding === "unsigned" && field.names.length > 0))
    return `${field.names[value] ?? "?"}: `;
  if (field.encoding === "boolean") return value ? "yes: " : "no: ";
  if (field.encoding !== "bits") return "";
  return `${field.names.filter((_, bit) => (value >> bit) & 1).join(", ") || "none"}: `;
}

export class Register {
  readonly element: HTMLElement;
  private readonly name: HTMLElement;
  private readonly input: HTMLInputElement;
  private readonly bits = createElement("span", { className: "bits" });
  private readonly meaning = createElement("span", { className: "meaning" });
  private displayedBits: number | undefined;
  private changedBits = 0;
  private editing = false;

  constructor(
    private readonly viewer: Viewer,
    private readonly field: Field,
    readonly fieldRef: FieldRef,
  ) {
    const label = formatFieldLabel(field, fieldRef[3]);
    const path = formatFieldPath(viewer.groups, fieldRef);
    const title = `Plot ${label}. In the original: ${field.original}`;
    this.name = createElement(
      "button",
      {
        title,
        ariaLabel: `Plot ${path}`,
        onclick: viewer.wrapAction(() => {
          viewer.plotField(fieldRef);
        }),
      },
      label,
    );
    this.input = createElement("input", {
      ariaLabel: path,
      spellcheck: false,
      autocomplete: "off",
    });
    this.input.oninput = (): void => {
      this.editing = true;
    };
    this.input.onfocus = viewer.wrapAction(() => {
      viewer.playing = false;
      this.input.select();
    });
    this.input.onblur = viewer.wrapAction(() => {
      if (this.editing) this.commitEdit(path);
    });
    this.input.onkeydown = viewer.wrapAction(({ key }: KeyboardEvent) => {
      if (key === "Enter" && this.editing) this.commitEdit(path);
      if (key === "Escape") this.editing = false;
      if (key === "Escape" || key === "Enter") this.input.blur();
    });
    this.element = createElement(
      "div",
      { className: field.width > 16 ? "register wide" : "register" },
      this.name,
      this.input,
      this.bits,
      this.meaning,
    );
  }

  private commitEdit(path: string): void {
    const inputText = this.input.value.trim();
    this.editing = false;
    try {
      this.viewer.applyEdit({ set: { [path]: normaliseInput(this.field, inputText) } });
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      const { reason } = error.details;
      throw new Error(`${this.field.name} cannot be “${inputText}”: ${reason}.`, { cause: error });
    }
  }

  /** Shows `bits` and `value`. Changed bits stay highlighted until `stepChanged` is true. */
  updateDisplay(bits: number, value: number, stepChanged: boolean): void {
    const changedBits =
      stepChanged || bits !== this.displayedBits
        ? bits ^ (this.displayedBits ?? bits)
        : this.changedBits;
    if (bits !== this.displayedBits || changedBits !== this.changedBits)
      this.updateBits(bits, changedBits);
    [this.displayedBits, this.changedBits] = [bits, changedBits];
    const negativeZero = this.field.encoding === "sign-magnitude" && value === 0 && bits !== 0;
    const decimal = negativeZero ? "-0" : String(value);
    if (!this.editing && this.input.value !== decimal) {
      this.input.value = decimal;
      if (this.input.matches(":focus")) this.input.select();
    }
    // An array's description is shown only under its last element.
    const isLast = this.fieldRef[3] >= this.field.count - 1;
    const elementName = this.field.elementNames[this.fieldRef[3]];
    const name = elementName ? `${elementName}: ` : formatValueNames(this.field, value);
    setText(this.meaning, isLast ? name + this.field.meaning : name.replace(/: $/, ""));
    setPressed(this.name, this.viewer.plottedField?.join() === this.fieldRef.join());
  }

  private updateBits(bits: number, changedBits: number): void {
    const { width } = this.field;
    const digits = bits.toString(2).padStart(width, "0").split("");
    const spaced = digits.map((digit, i) => (i && (width - i) % 8 === 0 ? ` ${digit}` : digit));
    const nodes = markChanges(spaced, (i) => ((changedBits >>> (width - 1 - i)) & 1) === 1);
    this.bits.replaceChildren(`${formatHex(bits, Math.ceil(width / 4))} `, ...nodes);
    this.element.classList.toggle("changed", changedBits !== 0);
  }
}
