// The game's keys as buttons, highlighted when the user or the recording holds them.
import type { Viewer } from "../core/viewer";
import { getElement, createElement, setPressed, createChangeDetector } from "../dom";
import type { InputControls } from "./controls";
import type { KeyBinding } from "./layouts";

/** A touch that has lasted this long is a key press, not the start of a swipe. */
const HOLD_MS = 200;

function createKeyButton(viewer: Viewer, controls: InputControls, key: KeyBinding): HTMLElement {
  const { name, legend, description } = key;

  const button = createElement(
    "button",
    { name },
    createElement("kbd", {}, legend, " "),
    description,
  );
  button.onpointerdown = viewer.wrapAction(({ pointerId }: PointerEvent) => {
    button.setPointerCapture(pointerId);
    controls.pressKey(pointerId, name);
  });
  button.onpointerup = button.onpointercancel = viewer.wrapAction((event: PointerEvent) => {
    controls.releaseKey(event.pointerId, event.type === "pointerup");
  });
  button.onclick = viewer.wrapAction(({ detail }: MouseEvent) => {
    // A click whose `detail` is 0 came from the keyboard.
    if (detail) return;
    controls.pressKey(name, name);
    controls.releaseKey(name);
  });
  return button;
}

/** Lets a swipe that starts on `pad` scroll the page, unless the touch is holding a key. */
function allowSwipeScrolling(pad: HTMLElement): void {
  let touchStartTime = 0;
  const preventScrollIfHeld = (event: TouchEvent): void => {
    const holding = event.touches.length > 1 || event.timeStamp - touchStartTime > HOLD_MS;
    if (holding && event.cancelable) event.preventDefault();
  };
  pad.addEventListener("touchstart", ({ timeStamp }) => (touchStartTime = timeStamp), {
    passive: true,
  });
  pad.addEventListener("touchmove", preventScrollIfHeld, { passive: false });
  pad.oncontextmenu = (event): void => {
    event.preventDefault();
  };
}

export function setUpPad(viewer: Viewer, controls: InputControls): void {
  const pad = getElement("pad");
  const onKeysChange = createChangeDetector();
  const moreButton = createElement("button", { id: "more-keys", ariaExpanded: "false" }, "more…");
  let buttons: HTMLElement[] = [];
  moreButton.onclick = (): void => {
    moreButton.ariaExpanded = String(pad.classList.toggle("expanded"));
  };
  allowSwipeScrolling(pad);
  viewer.onRefresh(() => {
    const keys = controls.getBindings().filter(({ name }) => !name.endsWith("-view"));
    onKeysChange(keys, () => {
      buttons = keys.map((key) => createKeyButton(viewer, controls, key));
      pad.hidden = !keys.length;

      pad.replaceChildren(...buttons, moreButton);
    });
    const recorded = viewer.timeline.nextInput?.keys ?? [];
    keys.forEach(({ name }, i) => {
      const button = buttons[i] as HTMLElement;
      setPressed(button, controls.isHeld(name));
      button.classList.toggle("unavailable", controls.equipment.disabledKeys.includes(name));
      button.classList.toggle("recorded", recorded.includes(name));
    });
  });
}
