// Holds the game's keys from gamepads.
import type { World } from "../core/responses";
import { createChangeDetector, createElement, getElement, startFrameLoop } from "../dom";
import type { Sandbox } from "../sandbox/features";

const STICK_THRESHOLD = 0.5;
const START_BUTTON = 9;
/** Without the standard mapping, only these first axes and buttons are predictable. */
const BASIC_COUNTS = { axes: 2, buttons: 4 };

/** An input's label, and its key in each world. Successive presses cycle through several keys. */
type Binding = { label: string } & Record<World, string>;

const createBindings = (rows: [label: string, exile: string, elite: string][]): Binding[] =>
  rows.map(([label, exile, elite]) => ({ label, exile, elite }));

/** In the order of the standard mapping. */
const BUTTONS = createBindings([
  ["A", "fire", "fire"],
  ["B", "throw", "fire-missile"],
  ["X", "pick-up", "arm-missile"],
  ["Y", "retrieve", "ecm"],
  ["LB", "store", "jump"],
  ["RB", "drop", "hyperspace"],
  ["LT", "boost", "slower"],
  ["RT", "weapon-1 weapon-2 weapon-3 weapon-4 weapon-0", "faster"],
  ["Back", "teleport", "dock"],
  ["Start", "", ""],
  ["Left stick press", "remember", "unarm-missile"],
  ["Right stick press", "aim-centre", "cancel-dock"],
  ["", "up", "dive"],
  ["", "down", "climb"],
  ["", "left", "roll-left"],
  ["", "right", "roll-right"],
]);

/** The negative and then the positive direction of each axis. */
const DIRECTIONS = createBindings([
  ["Stick or pad ←", "left", "roll-left"],
  ["Stick or pad →", "right", "roll-right"],
  ["Stick or pad ↑", "up", "dive"],
  ["Stick or pad ↓", "down", "climb"],
  ["Right stick ←", "whistle-1", "left-view"],
  ["Right stick →", "whistle-2", "right-view"],
  ["Right stick ↑", "aim-up", "front-view"],
  ["Right stick ↓", "aim-down", "rear-view"],
]);

function listActiveBindings({ mapping, axes, buttons }: Gamepad): Binding[] {
  const isStandard = mapping === "standard";
  const isDeflected = (index: number): boolean => {
    const axis = index >> 1;
    const position = (axes[axis] ?? 0) * (index % 2 ? 1 : -1);
    // A diagonal of the second stick selects only its main direction.
    const crossPosition = axis < BASIC_COUNTS.axes ? 0 : Math.abs(axes[axis ^ 1] ?? 0);
    const isKnown = isStandard || axis < BASIC_COUNTS.axes;
    return isKnown && position > Math.max(STICK_THRESHOLD, crossPosition);
  };
  return [
    ...BUTTONS.filter((_, i) => buttons[i]?.pressed && (isStandard || i < BASIC_COUNTS.buttons)),
    ...DIRECTIONS.filter((_, i) => isDeflected(i)),
  ];
}

function startPolling({ viewer, controls }: Sandbox): void {
  const pressCounts = new Map<Binding, number>();
  const getSourceId = (binding: Binding): string => `gamepad ${binding.label} ${binding.exile}`;
  const releaseBinding = viewer.wrapAction((binding: Binding) => {
    controls.releaseKey(getSourceId(binding));
  });
  const pressBinding = viewer.wrapAction((binding: Binding) => {
    const [names, pressCount] = [binding[viewer.world].split(" "), pressCounts.get(binding) ?? 0];
    const key = controls
      .getBindings()
      .find(({ name }) => name === names[pressCount % names.length]);
    pressCounts.set(binding, pressCount + 1);
    if (key) controls.pressKey(getSourceId(binding), key.name);
    if (binding === BUTTONS[START_BUTTON]) viewer.setPlaying(!viewer.playing);
  });
  let previous = new Set<Binding>();
  startFrameLoop(() => {
    const gamepads = document.querySelector("dialog[open]") ? [] : navigator.getGamepads();
    const current = new Set(gamepads.flatMap((pad) => (pad ? listActiveBindings(pad) : [])));
    for (const binding of previous.difference(current)) releaseBinding(binding);
    for (const binding of current.difference(previous)) pressBinding(binding);
    previous = current;
  });
}

function createHelpRows(world: World): HTMLElement[] {
  return [...DIRECTIONS, ...BUTTONS]
    .filter(({ label }) => label)
    .flatMap(({ label, [world]: keys }) => [
      createElement("dt", {}, label),
      createElement(
        "dd",
        {},
        keys.includes(" ") ? "next weapon" : keys.replaceAll("-", " ") || "play or pause",
      ),
    ]);
}

export default function setUpGamepad(sandbox: Sandbox): void {
  const list = createElement("dl", { id: "gamepad-keys" });
  const onWorldChange = createChangeDetector();
  getElement("help-keys").after(
    createElement("details", {}, createElement("summary", {}, "Gamepad"), list),
  );
  sandbox.viewer.onRefresh(() => {
    const { world } = sandbox.viewer;
    onWorldChange(world, () => {
      list.replaceChildren(...createHelpRows(world));
    });
  });
  window.addEventListener("gamepadconnected", startPolling.bind(null, sandbox), { once: true });
}
