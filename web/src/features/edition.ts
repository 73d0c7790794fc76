// The choice of Exile's edition, which replays the run by that edition's rules.
import { createReplay } from "../core/recording";
import type { Viewer } from "../core/viewer";
import { createElement } from "../dom";
import { addPanel, type Sandbox } from "../sandbox/features";
import { getEditionIndex } from "../sandbox/registers";

/** In the order of the values of `world.edition`. */
const EDITIONS = [
  { value: "enhanced", label: "Enhanced: tall screen" },
  { value: "standard", label: "Standard: Model B" },
];

/** Reopens the run in `edition`, with the same steps. */
function changeEdition(viewer: Viewer, edition: string): void {
  const { recording, presentation, modified } = viewer.captureRun();
  const { start, data } = recording;
  const { x = 0, y = 0 } = (start.view ?? {}) as { x?: number; y?: number };
  if (x || y)
    throw new Error(
      "This scene begins with a screen that its own edition drew, so the edition cannot be changed. A saved game opens in either.",
    );
  const replay = { ...createReplay(recording, { ...start, edition }), data };
  viewer.replayRun({ recording: replay, presentation, modified }, `in the ${edition} edition`);
}

export default function setUpEdition({ viewer }: Sandbox): void {
  const options = EDITIONS.map(({ value, label }) => createElement("option", { value }, label));
  const select = createElement("select", { id: "edition", ariaLabel: "Edition" }, ...options);
  const showEdition = (): void => {
    if (viewer.world !== "exile") return;
    const editionIndex = getEditionIndex(viewer);
    if (select.selectedIndex !== editionIndex) select.selectedIndex = editionIndex;
  };
  select.onchange = viewer.wrapAction(() => {
    try {
      changeEdition(viewer, select.value);
    } finally {
      showEdition();
    }
  });
  viewer.onRefresh(showEdition);
  addPanel(
    { id: "edition-section", title: "Edition", after: "demo-section", world: "exile" },
    select,
  );
}
