// The registers of a struct, and of the selected slot.
import type { Field } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { createElement, createChangeDetector } from "../dom";
import { Register } from "./register";

type FieldFilter = (field: Field) => boolean;

/** The registers of one struct. They are created on the first update. */
export class RegisterList {
  readonly element = createElement("div");
  private registers: Register[] | undefined;
  private readonly onStepChange = createChangeDetector();

  constructor(
    private readonly viewer: Viewer,
    private readonly struct: [group: number, element: number],
    private readonly filter: FieldFilter = () => true,
  ) {}

  updateDisplay(): void {
    const { viewer, struct } = this;
    const request = { struct: { group: struct[0], index: struct[1] } };
    const values = viewer.engine.sendCommand("get-values", request).fields;
    if (!this.registers) {
      this.registers = (viewer.groups[struct[0]]?.fields ?? []).flatMap((field, index) =>
        (this.filter(field) ? (values[index] ?? []) : []).map(
          (_, element) => new Register(viewer, field, [...struct, index, element]),
        ),
      );
      this.element.append(...this.registers.map(({ element }) => element));
    }
    let stepChanged = false;
    this.onStepChange(
      [viewer.timeline.stepIndex, viewer.preview?.index],
      () => (stepChanged = true),
    );
    for (const register of this.registers) {
      const [bits, value] = values[register.fieldRef[2]]?.[register.fieldRef[3]] ?? [0, 0];
      register.updateDisplay(bits, value, stepChanged);
    }
  }
}

export function createRegisterPanel(viewer: Viewer, filter?: FieldFilter): HTMLElement {
  const element = createElement("div", { id: "registers" });
  const onSelectionChange = createChangeDetector();
  let registerLists: RegisterList[] = [];
  viewer.onReadoutRefresh(() => {
    const { groups, slot, generation } = viewer;
    const occupied = Boolean(viewer.slots[slot]);
    onSelectionChange([generation, slot, occupied], () => {
      registerLists = groups.flatMap(({ perSlot }, index) =>
        perSlot && occupied ? [new RegisterList(viewer, [index, slot], filter)] : [],
      );
      element.replaceChildren(...registerLists.map((registerList) => registerList.element));
    });
    for (const registerList of registerLists) registerList.updateDisplay();
  });
  return element;
}
