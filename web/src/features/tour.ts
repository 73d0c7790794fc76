// The two tours, as a dialog in which each figure is a button that opens its scene.
import eliteTour from "elite-tour";
import exileTour from "exile-tour";
import type { Viewer } from "../core/viewer";
import { createElement, getElement } from "../dom";
import type { Sandbox } from "../sandbox/features";
import { WidgetOptions } from "../widget/options";

function openFigure(viewer: Viewer, figure: HTMLElement, title: string): void {
  const options = new WidgetOptions(figure);
  const text = figure.querySelector("script")?.text;
  const run = options.createRun(viewer, text ? { name: "scene", text } : undefined);
  const caption = options.getText("caption") ?? "";
  viewer.openRun({
    ...run,
    presentation: { ...run.presentation, title, caption, hint: undefined },
  });
  options.advanceToStartTick(viewer);
}

function createTour(viewer: Viewer, html: string, dialog: HTMLDialogElement): HTMLElement {
  const article = createElement("article", { innerHTML: html, tabIndex: 0 });
  let title = "";
  for (const element of article.querySelectorAll<HTMLElement>("h2, beeb-world")) {
    if (element.matches("h2")) {
      title = element.textContent;
      continue;
    }
    const openAction = viewer.wrapAction(openFigure.bind(null, viewer, element, title));
    const onclick = (): void => {
      dialog.close();
      openAction();
    };
    const button = createElement("button", { className: "primary", onclick }, "Show me");
    element.replaceWith(
      createElement("p", { className: "figure" }, button, element.getAttribute("caption") ?? ""),
    );
  }
  return article;
}

export default function setUpTour({ viewer }: Sandbox): void {
  const closeForm = createElement(
    "form",
    { method: "dialog" },
    createElement("button", {}, "Close"),
  );
  const dialog = createElement("dialog", { id: "tour-panel", ariaLabel: "Tour" }, closeForm);
  const tours = {
    exile: createTour(viewer, exileTour, dialog),
    elite: createTour(viewer, eliteTour, dialog),
  };
  const scrollPositions = { exile: 0, elite: 0 };
  dialog.append(tours.exile, tours.elite);
  document.body.append(dialog);
  getElement("tour").onclick = viewer.wrapAction(() => {
    const { world } = viewer;
    const tour = tours[world];
    viewer.setPlaying(false);
    for (const article of Object.values(tours)) article.hidden = article !== tour;
    dialog.showModal();
    tour.scrollTop = scrollPositions[world];
    tour.onscroll = (): void => {
      if (dialog.open) scrollPositions[world] = tour.scrollTop;
    };
  });
}
