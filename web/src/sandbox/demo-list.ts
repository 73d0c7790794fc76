// The world tabs, the list of demos and the caption.
import { createDemoRun, DEMOS } from "../core/demos";
import type { World } from "../core/responses";
import type { Viewer } from "../core/viewer";
import {
  getElement,
  createElement,
  prefersReducedMotion,
  setPressed,
  setText,
  createChangeDetector,
} from "../dom";

/** Returns false if there is no demo called `name`. */
export function openDemo(viewer: Viewer, name: string): boolean {
  const run = createDemoRun(viewer, name);
  if (!run) return false;
  viewer.openRun(run);
  viewer.playing = run.recording.entries.length > 0 && !prefersReducedMotion();
  return true;
}

export function openFirstDemo(viewer: Viewer, world: World = "exile"): void {
  openDemo(viewer, DEMOS[world][0]?.demo ?? "");
}

function createDemoButtons(viewer: Viewer): HTMLElement[] {
  return DEMOS[viewer.world].map(({ demo, title }) =>
    createElement(
      "button",
      { name: demo, onclick: viewer.wrapAction(() => openDemo(viewer, demo)) },
      title,
    ),
  );
}

export function setUpDemoList(viewer: Viewer): void {
  const [onListChange, onDemoChange] = [createChangeDetector(), createChangeDetector()];
  const list = getElement("demos");
  for (const world of ["exile", "elite"] as const) {
    getElement(`world-${world}`).onclick = viewer.wrapAction(() => {
      if (viewer.world !== world) openFirstDemo(viewer, world);
    });
  }
  viewer.onRefresh(() => {
    const { world, presentation } = viewer;
    onListChange(world, () => {
      document.body.dataset.world = world;
      list.replaceChildren(...createDemoButtons(viewer));
      setPressed(getElement("world-exile"), world === "exile");
      setPressed(getElement("world-elite"), world === "elite");
    });
    onDemoChange([viewer.generation, presentation.caption], () => {
      for (const button of list.querySelectorAll("button")) {
        setPressed(button, button.name === presentation.demo);
        // On a phone the list scrolls horizontally.
        if (button.name === presentation.demo) list.scrollLeft = button.offsetLeft - 48;
      }
      setText(getElement("caption-title"), `${presentation.title}.`);
      setText(getElement("caption-text"), `${presentation.caption} ${presentation.hint ?? ""}`);
    });
  });
}
