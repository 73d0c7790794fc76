import features from "sandbox-features";
import { startEngine } from "../core/embedded";
import { Viewer } from "../core/viewer";
import { getErrorMessage } from "../core/messages";
import { getElement, startFrameLoop } from "../dom";
import { Viewport } from "../components/viewport";
import { createPlotPanel } from "../components/plot";
import { createStagePanel } from "../components/stages";
import { createForcePanel, createOverlayPanel } from "../components/switches";
import { createTransportControls } from "../components/transport";
import { setUpCamera } from "./camera";
import { setUpCodePanel } from "./code-panel";
import { InputControls } from "./controls";
import { setUpDemoList } from "./demo-list";
import { setUpElitePanel } from "./elite-panel";
import { Equipment } from "./equipment";
import { setUpUrlFragment, setUpFiles } from "./files";
import { FlightPanel } from "./flight-panel";
import { GameFiles } from "./game-files";
import { setUpHeading } from "./heading";
import { UndoHistory } from "./undo-history";
import { SessionStore } from "./session-store";
import { setUpMessages } from "./message";
import { Loader } from "./loader";
import { setUpPad } from "./keypad";
import { setUpPointer } from "./pointer";
import { setUpRegisters } from "./registers";
import { setUpSaveList } from "./save-list";
import { setUpShortcuts } from "./shortcuts";

/** Mounts the components that the widget also uses. */
function mountComponents(viewer: Viewer): Viewport {
  const viewport = new Viewport(viewer);
  Object.assign(viewport.canvas, { tabIndex: 0, ariaLabel: "The world. Press ? for the keys." });
  getElement("stage").prepend(viewport.element);
  getElement("transport").append(...Object.values(createTransportControls(viewer)));
  getElement("stage-details").append(createStagePanel(viewer), createPlotPanel(viewer));
  getElement("overlays").replaceWith(createOverlayPanel(viewer, viewport));
  getElement("forces").replaceWith(createForcePanel(viewer));
  return viewport;
}

async function startSandbox(): Promise<void> {
  const viewer = new Viewer(await startEngine());
  const [history, games] = [new UndoHistory(viewer), new GameFiles(viewer)];
  const loader = new Loader(viewer, games);
  setUpMessages(viewer);
  setUpDemoList(viewer);
  setUpSaveList(viewer, games, loader.openSavedState.bind(loader));
  const viewport = mountComponents(viewer);
  setUpCamera(viewer, viewport);
  setUpPointer(viewer, viewport, history);
  setUpRegisters(viewer);
  setUpCodePanel(viewer);
  setUpElitePanel(viewer);
  setUpHeading(viewer);
  const equipment = new Equipment(viewer);
  const controls = new InputControls(viewer, equipment);
  new FlightPanel(viewer, viewport, controls);
  setUpPad(viewer, controls);
  for (const setUpFeature of features) setUpFeature({ viewer, viewport, controls, loader, games });
  const resumed = await new SessionStore(viewer, history, games).resumeSession();
  setUpShortcuts(viewer, viewport, controls);
  setUpFiles(viewer, loader);
  setUpUrlFragment(viewer, loader, resumed);
  startFrameLoop(viewer.renderFrame.bind(viewer));
}

startSandbox().catch((error: unknown) => {
  getElement("message-text").textContent =
    `The sandbox cannot start here: ${getErrorMessage(error)}`;
  getElement("message").hidden = false;
});
