// The folding list of the saved games, commanders and states in the user's files.
import type { Viewer } from "../core/viewer";
import { createChangeDetector, createElement, getElement, setPressed, setText } from "../dom";
import type { GameFiles, SavedState } from "./game-files";

/** Sorts 2 before 10. */
const collator = new Intl.Collator("en", { numeric: true });
const MAX_SHORT_LABEL_LENGTH = 7;

export function revealSaveList(): void {
  getElement("saves", HTMLDetailsElement).open = true;
  requestAnimationFrame(() => {
    requestAnimationFrame(() => {
      getElement("saves").scrollIntoView({ block: "nearest" });
    });
  });
}

export function setUpSaveList(
  viewer: Viewer,
  games: GameFiles,
  openState: (state: SavedState) => void,
): void {
  const onListChange = createChangeDetector();
  const createButton = (state: SavedState): HTMLElement => {
    const { variant, path } = games.getSceneEntry(state);
    const { key: name, label } = state;
    const className = label.length > MAX_SHORT_LABEL_LENGTH ? "wide" : "";
    const onclick = viewer.wrapAction(openState.bind(null, state));
    return createElement(
      "button",
      { name, className, title: `${path} (${variant})`, onclick },
      label,
    );
  };
  viewer.onRefresh(() => {
    const { savedStates } = games;
    onListChange(savedStates.length, () => {
      const sortedStates = savedStates.toSorted((a, b) => collator.compare(a.label, b.label));
      getElement("saves").hidden = !savedStates.length;
      setText(getElement("saves-title"), `Your saves (${savedStates.length})`);
      getElement("save-list").replaceChildren(...sortedStates.map(createButton));
    });
    for (const button of getElement("save-list").querySelectorAll("button"))
      setPressed(button, button.name === viewer.presentation.savedState);
  });
}
