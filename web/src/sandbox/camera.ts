// The camera buttons and the minimap, which overlay the viewport.
import type { Viewer } from "../core/viewer";
import { getErrorMessage } from "../core/messages";
import { getElement, setPressed, createChangeDetector } from "../dom";
import {
  copyToCanvas,
  type Viewport,
  TILE_SIZE,
  WORLD_SIZE,
  wrapWorldX,
} from "../components/viewport";

function setUpMinimap(viewer: Viewer, viewport: Viewport): void {
  const minimap = getElement("minimap");
  minimap.onpointerdown = minimap.onpointermove = viewer.wrapAction((event: PointerEvent) => {
    if (!event.buttons) return;
    const bounds = minimap.getBoundingClientRect();
    viewer.following = false;
    viewer.camera = {
      x: ((event.clientX - bounds.left) / bounds.width) * WORLD_SIZE,
      y: ((event.clientY - bounds.top) / bounds.height) * WORLD_SIZE,
      zoom: viewer.camera.zoom,
    };
  });
  const onMapChange = createChangeDetector();
  viewer.onRefresh(() => {
    if (!viewport.isMapView) return;
    onMapChange([viewer.generation, viewer.timeline.stepIndex - viewer.timeline.tick], () => {
      copyToCanvas(
        getElement("overview", HTMLCanvasElement),
        viewer.engine,
        viewer.engine.sendCommand("draw-overview"),
      );
    });
    const { x, y, zoom } = viewer.camera;
    const toPercentage = (fractions: number): string => `${(100 * fractions) / WORLD_SIZE}%`;
    Object.assign(getElement("overview-frame").style, {
      left: toPercentage(wrapWorldX(x)),
      top: toPercentage(y),
      width: toPercentage((viewport.size.width * TILE_SIZE) / zoom),
      height: toPercentage((viewport.size.height * TILE_SIZE) / zoom),
    });
  });
}

/** Full screen includes the keypad and the transport controls. */
function setUpFullScreen(viewer: Viewer): void {
  getElement("full-screen").hidden = !document.fullscreenEnabled;
  getElement("full-screen").onclick = (): void => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : getElement("middle").requestFullscreen();
    change.catch((error: unknown) => {
      viewer.showMessage({ text: getErrorMessage(error), isError: true });
    });
  };
}

export function setUpCamera(viewer: Viewer, viewport: Viewport): void {
  const bindClick = (id: string, callback: () => unknown): unknown =>
    (getElement(id).onclick = viewer.wrapAction(callback));
  viewport.element.append(getElement("camera"), getElement("minimap"), getElement("full-screen"));
  bindClick("zoom-in", viewport.zoomBy.bind(viewport, 2, undefined));
  bindClick("zoom-out", viewport.zoomBy.bind(viewport, 0.5, undefined));
  bindClick("zoom-all", () => {
    viewer.following = false;
    viewer.camera = { x: WORLD_SIZE / 2, y: WORLD_SIZE / 2, zoom: viewport.getMinZoom() };
  });
  bindClick("follow", () => (viewer.following = viewer.recentre = !viewer.following));
  bindClick("native-screen", () => {
    viewer.nativeScreen = !viewer.nativeScreen;
    viewer.following = viewer.recentre = true;
  });
  setUpFullScreen(viewer);
  setUpMinimap(viewer, viewport);
  viewer.onRefresh(() => {
    for (const id of ["zoom-in", "zoom-out", "zoom-all", "follow", "minimap"])
      getElement(id).hidden = !viewport.isMapView;
    getElement("native-screen").hidden = !viewer.fullGame;
    setPressed(getElement("native-screen"), viewer.nativeScreen);
    setPressed(getElement("follow"), viewer.following);
  });
}
