// What a module in src/features receives. build.ts bundles each `.ts` and `.css` file there.
import type { Viewport } from "../components/viewport";
import type { World } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { createElement, getElement } from "../dom";
import type { InputControls } from "./controls";
import type { GameFiles } from "./game-files";
import type { Loader } from "./loader";

export interface Sandbox {
  viewer: Viewer;
  viewport: Viewport;
  controls: InputControls;
  loader: Loader;
  games: GameFiles;
}

/** A module's default export. It is called once, before the first scene opens. */
export type Feature = (sandbox: Sandbox) => void;

export interface PanelOptions {
  id: string;
  title: string;
  /** The id of the section that the panel follows. */
  after: string;
  /** If present, the panel is displayed only for this world. */
  world?: World;
}

/** Adds a section to a side column, and returns it. */
export function addPanel(options: PanelOptions, ...children: Node[]): HTMLElement {
  const { id, title, after, world = "" } = options;
  const heading = createElement("h2", {}, title);
  const panel = createElement("section", { id, className: world }, heading, ...children);
  getElement(after).after(panel);
  return panel;
}
