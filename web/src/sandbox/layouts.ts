// Binds each of the games' keys to a KeyboardEvent.code.
import type { World } from "../core/responses";

export type Layout = "modern" | "original";

/** The game's key, and its code in the modern and original layouts. */
type BindingRow = readonly [name: string, modern: string, original: string];

/** BBC keys that a PC lacks or has elsewhere: @ is the key after P, and f0 to f5 are 1 to 6. */
const EXILE: BindingRow[] = [
  ["left", "ArrowLeft", "KeyQ"],
  ["right", "ArrowRight", "KeyW"],
  ["up", "ArrowUp", "KeyP"],
  ["down", "ArrowDown", "KeyL"],
  ["boost", "KeyB", "BracketLeft"],
  ["fire", "Space", "Space"],
  ["aim-up", "KeyW", "KeyO"],
  ["aim-down", "KeyS", "KeyK"],
  ["pick-up", "KeyE", "Comma"],
  ["throw", "KeyF", "Period"],
  ["retrieve", "KeyG", "KeyG"],
  ["store", "KeyV", "KeyS"],
  ["drop", "KeyD", "KeyM"],
  ["turn", "KeyA", "Tab"],
  ["teleport", "KeyT", "KeyT"],
  ["remember", "KeyR", "KeyR"],
  ["weapon-1", "Digit2", "Digit2"],
  ["weapon-2", "Digit3", "Digit3"],
  ["weapon-3", "Digit4", "Digit4"],
  ["weapon-4", "Digit5", "Digit5"],
  ["weapon-0", "Digit1", "Digit1"],
  ["weapon-5", "Digit6", "Digit6"],
  ["shift", "ShiftLeft", "ShiftLeft"],
  ["aim-centre", "KeyQ", "KeyI"],
  ["lie-down", "KeyC", "ControlRight"],
  ["whistle-1", "KeyY", "KeyY"],
  ["whistle-2", "KeyU", "KeyU"],
  ["look-left", "KeyJ", "ArrowLeft"],
  ["look-right", "KeyL", "ArrowRight"],
  ["look-up", "KeyI", "ArrowUp"],
  ["look-down", "KeyK", "ArrowDown"],
];

/** The only keys of a bubble without a full game. */
const STEERING: BindingRow[] = [
  ["roll-left", "ArrowLeft", "Comma"],
  ["roll-right", "ArrowRight", "Period"],
  ["climb", "ArrowDown", "KeyX"],
  ["dive", "ArrowUp", "KeyS"],
  ["faster", "KeyW", "Space"],
  ["slower", "KeyS", "Slash"],
  ["front-view", "Digit1", "Digit1"],
  ["rear-view", "Digit2", "Digit2"],
  ["left-view", "Digit3", "Digit3"],
  ["right-view", "Digit4", "Digit4"],
];

const ELITE: BindingRow[] = [
  ...STEERING.slice(0, 6),
  ["fire", "Space", "KeyA"],
  ["arm-missile", "KeyT", "KeyT"],
  ["fire-missile", "KeyM", "KeyM"],
  ["hyperspace", "KeyH", "KeyH"],
  ["ecm", "KeyE", "KeyE"],
  ["unarm-missile", "KeyU", "KeyU"],
  ["bomb", "KeyB", "Tab"],
  ["jump", "KeyJ", "KeyJ"],
  ["dock", "KeyC", "KeyC"],
  ["cancel-dock", "KeyP", "KeyP"],
  // The original uses Ctrl+H, Escape and Ctrl for these, which the browser or the page reserves.
  ["galactic-hyperspace", "KeyG", "KeyG"],
  ["escape-pod", "KeyX", "Backspace"],
  ["mis-jump", "KeyZ", "KeyZ"],
  ...STEERING.slice(6),
];

export interface KeyBinding {
  name: string;
  code: string;
  /** The label of that key on the user's keyboard. */
  legend: string;
  description: string;
}

const WEAPONS = ["jetpack", "pistol", "icer", "blaster", "plasma gun", "suit"];

const LEGENDS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Comma: ",",
  Period: ".",
  Slash: "/",
  BracketLeft: "[",
  ShiftLeft: "Shift",
  ControlRight: "Right Ctrl",
};

let layoutMap: ReadonlyMap<string, string> = new Map();

/** Only some browsers provide a layout map. In others, findBinding matches by character. */
export async function loadLayoutMap(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<typeof layoutMap> } };
  layoutMap = (await keyboard?.getLayoutMap().catch(() => undefined)) ?? layoutMap;
}

/** Returns the label of `code`. Digit keys always show digits, even where those need Shift. */
function getLegend(code: string): string {
  const layoutLegend = code.startsWith("Digit")
    ? undefined
    : layoutMap.get(code)?.trim().toUpperCase();
  return layoutLegend || (LEGENDS[code] ?? code.replace(/^(Key|Digit)/, ""));
}

export function listBindings(world: World, fullGame: boolean, layout: Layout): KeyBinding[] {
  const list = world === "exile" ? (fullGame ? EXILE : []) : fullGame ? ELITE : STEERING;
  return list.map(([name, modern, original]) => {
    const code = layout === "modern" ? modern : original;
    const weapon = WEAPONS[Number(/^weapon-(\d)$/.exec(name)?.[1])];
    return {
      name,
      code,
      legend: getLegend(code),
      description: weapon ?? name.replaceAll("-", " "),
    };
  });
}

/** Returns the binding whose legend is the event's character, or else the one with its code. */
export function findBinding(
  keys: KeyBinding[],
  { key, code }: KeyboardEvent,
): KeyBinding | undefined {
  const byLegend = code.startsWith("Numpad") ? undefined : key.toUpperCase();
  // The BBC's two Shift keys are one key to a program.
  const boundCode = code === "ShiftRight" ? "ShiftLeft" : code;
  return (
    keys.find(({ legend }) => legend === byLegend) ??
    keys.find((binding) => binding.code === boundCode)
  );
}
