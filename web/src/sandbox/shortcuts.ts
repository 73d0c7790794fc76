// The sandbox's keyboard shortcuts. A game's keys take priority.
import type { Viewer } from "../core/viewer";
import { getElement, createElement } from "../dom";
import type { Viewport } from "../components/viewport";
import type { InputControls } from "./controls";
import { dismissMessage } from "./message";

interface Shortcut {
  keys: string[];
  legend: string;
  description: string;
  callback(key: string): void;
}

const PAN_PIXELS = 60;

function createClickAction(id: string): () => void {
  return () => {
    if (getElement(id).getClientRects().length) getElement(id).click();
  };
}

function listShortcuts(viewer: Viewer, viewport: Viewport): Shortcut[] {
  const panByKey = (key: string): void => {
    const getAxisOffset = (positiveKey: string, negativeKey: string): number =>
      PAN_PIXELS * (Number(key === positiveKey) - Number(key === negativeKey));
    viewport.panCamera(
      getAxisOffset("ArrowRight", "ArrowLeft"),
      getAxisOffset("ArrowDown", "ArrowUp"),
    );
  };
  const pauseAndBlur = (): void => {
    viewer.playing = false;
    dismissMessage();
    getElement("play").focus({ preventScroll: true });
  };
  return [
    {
      keys: [" ", "Enter"],
      legend: "Space, Enter",
      description: "play or pause",
      callback: createClickAction("play"),
    },
    {
      keys: ["Escape"],
      legend: "Esc",
      description: "pause, and leave the picture",
      callback: pauseAndBlur,
    },
    { keys: ["]"], legend: "]", description: "one tick on", callback: createClickAction("step") },
    { keys: ["["], legend: "[", description: "one tick back", callback: createClickAction("back") },
    {
      keys: ["\\"],
      legend: "\\",
      description: "one stage on",
      callback: createClickAction("step-stage"),
    },
    {
      keys: ["Home"],
      legend: "Home",
      description: "back to the start",
      callback: createClickAction("restart"),
    },
    {
      keys: ["n", "N"],
      legend: "N",
      description: "select the next slot",
      callback: viewer.selectAdjacentSlot.bind(viewer, 1),
    },
    {
      keys: ["Delete"],
      legend: "Delete",
      description: "remove what is selected",
      callback: createClickAction("remove"),
    },
    {
      keys: ["+", "="],
      legend: "+",
      description: "zoom in",
      callback: createClickAction("zoom-in"),
    },
    { keys: ["-"], legend: "−", description: "zoom out", callback: createClickAction("zoom-out") },
    {
      keys: ["0"],
      legend: "0",
      description: "the whole map",
      callback: createClickAction("zoom-all"),
    },
    {
      keys: ["f", "F"],
      legend: "F",
      description: "follow what is selected",
      callback: createClickAction("follow"),
    },
    {
      keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
      legend: "Arrows",
      description: "pan the map",
      callback: panByKey,
    },
    {
      keys: ["Ctrl+z"],
      legend: "Ctrl+Z",
      description: "undo",
      callback: createClickAction("undo"),
    },
    {
      keys: ["Ctrl+Z", "Ctrl+y"],
      legend: "Ctrl+Y",
      description: "redo",
      callback: createClickAction("redo"),
    },
    { keys: ["?"], legend: "?", description: "this help", callback: createClickAction("help") },
  ];
}

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement && ["text", "number"].includes(target.type);

/** In the code panel these keys scroll, or press the focused button. They never run the world. */
const isCodeNavigation = ({ target, key }: KeyboardEvent): boolean =>
  target instanceof Element &&
  target.matches("#code, #code *") &&
  /^( |Enter|Arrow|Home)/.test(key);

/** Returns whether the focused control handles the key. After a click, the page handles Space. */
function isKeyUsedByTarget({ target, key }: KeyboardEvent, focusedByPointer: boolean): boolean {
  if (key === " " && focusedByPointer) return false;
  if (target instanceof HTMLSelectElement) return key !== "Escape";
  if (target instanceof HTMLInputElement) return /^( |Arrow|Home)/.test(key);
  const isButton = target instanceof HTMLElement && target.matches("button, summary, a");
  return isButton && (key === " " || key === "Enter");
}

/** Many layouts type a bracket with AltGr, which Windows reports as Ctrl and Alt, or with Option. */
function isComposed(event: KeyboardEvent): boolean {
  return event.getModifierState("AltGraph") || (event.altKey && /^[^\w\s]$/.test(event.key));
}

export function setUpShortcuts(viewer: Viewer, viewport: Viewport, controls: InputControls): void {
  const help = getElement("help-panel", HTMLDialogElement);
  const list = listShortcuts(viewer, viewport);
  /** Whether the focus was set by a pointer, and not by Tab. */
  let focusedByPointer = false;

  /** Sends `event` to the game, unless playback is paused and the user has tabbed to a control. */
  function handleGameKey(event: KeyboardEvent): boolean {
    const onViewport = event.target === viewport.canvas;
    const usedByControl =
      event.key === "Tab" || (isKeyUsedByTarget(event, false) && !focusedByPointer);
    const isGameInput = onViewport || !usedByControl || (viewer.playing && viewer.fullGame);
    if (!isGameInput || event.key === "?" || !controls.handleKeyDown(event)) return false;
    // Shift may be the start of Shift+Tab.
    if (event.key !== "Shift") viewport.canvas.focus({ preventScroll: true });
    return true;
  }

  function handleKeyDown(event: KeyboardEvent): void {
    const composed = isComposed(event);
    if (isCodeNavigation(event)) return;
    if (
      document.querySelector("dialog[open]") ||
      isTyping(event.target) ||
      (event.altKey && !composed)
    )
      return;
    // Ctrl is left to the browser, unless it is held as the original's key for lying down.
    const lyingDown = controls.isHeld("lie-down") || event.code === "ControlRight";
    const command = !composed && (event.metaKey || (event.ctrlKey && !lyingDown));
    if (!composed && !command && handleGameKey(event)) {
      event.preventDefault();
      return;
    }
    focusedByPointer &&= event.key !== "Tab";
    const key = command ? `Ctrl+${event.key}` : event.key;
    const shortcut = list.find(({ keys }) => keys.includes(key));
    if (!shortcut || (!command && !composed && isKeyUsedByTarget(event, focusedByPointer))) return;
    event.preventDefault();
    if (key === " ") viewport.canvas.focus({ preventScroll: true });
    shortcut.callback(key);
  }

  getElement("shortcuts").append(
    ...list.flatMap(({ legend, description }) => [
      createElement("dt", {}, legend),
      createElement("dd", {}, description),
    ]),
  );
  getElement("help").onclick = viewer.wrapAction(() => {
    viewer.setPlaying(false);
    help.showModal();
  });
  document.addEventListener("pointerdown", () => (focusedByPointer = true), true);
  document.addEventListener("keydown", viewer.wrapAction(handleKeyDown));
}
