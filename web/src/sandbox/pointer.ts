// Pointer input on the viewport. One pointer uses the tool; two pan and zoom.
import type { Viewer } from "../core/viewer";
import { clamp } from "../dom";
import type { Viewport, Point } from "../components/viewport";
import type { UndoHistory } from "./undo-history";
import { getDistance, type Gesture, MIN_DRAG_PIXELS, PointerTools } from "./tools";

const getClientPoint = (event: MouseEvent | Touch): Point => ({
  x: event.clientX,
  y: event.clientY,
});

/** A touch has no effect until it moves or ends, since it may start a pinch or a swipe. */
class PointerPress {
  private gesture: Gesture | undefined;
  private rollBack: (() => void) | undefined;

  constructor(
    private readonly tools: PointerTools,
    private readonly history: UndoHistory,
    private readonly start: Point,
  ) {}

  beginGesture(): void {
    this.rollBack = this.history.createRollback();
    this.gesture = this.tools.beginGesture(this.start);
  }

  moveGesture(current: Point, previous: Point): void {
    const started = this.rollBack !== undefined;
    if (!started && getDistance(this.start, current) < MIN_DRAG_PIXELS) return;
    if (!started) this.beginGesture();
    this.gesture?.onMove(current, started ? previous : this.start);
  }

  endGesture(position: Point): void {
    if (!this.rollBack) this.beginGesture();
    this.gesture?.onEnd?.(position);
  }

  cancelGesture(): void {
    this.gesture?.onEnd?.();
    this.rollBack?.();
  }
}

/** A vertical one-finger swipe scrolls the page, unless a tool captures it. */
function captureToolTouches(viewport: Viewport, tools: PointerTools): void {
  const handleTouchStart = (event: TouchEvent): void => {
    const [first, second] = event.touches;
    const shouldCapture = second
      ? viewport.isMapView
      : first && tools.shouldCaptureTouch(getClientPoint(first));
    if (shouldCapture && event.cancelable) event.preventDefault();
  };
  viewport.canvas.addEventListener("touchstart", handleTouchStart, { passive: false });
}

/** Pans and zooms for one pointer's move, keeping the midpoint with `fixedPoint` anchored. */
function applyPinch(viewport: Viewport, fixedPoint: Point, previous: Point, current: Point): void {
  const midpoint = { x: (fixedPoint.x + current.x) / 2, y: (fixedPoint.y + current.y) / 2 };
  viewport.panCamera((previous.x - current.x) / 2, (previous.y - current.y) / 2);
  viewport.zoomBy(
    getDistance(current, fixedPoint) / Math.max(1, getDistance(previous, fixedPoint)),
    midpoint,
  );
}

export function setUpPointer(viewer: Viewer, viewport: Viewport, history: UndoHistory): void {
  const { canvas } = viewport;
  const tools = new PointerTools(viewer, viewport);
  const activePointers = new Map<number, Point>();
  let press: PointerPress | undefined;
  captureToolTouches(viewport, tools);

  canvas.onpointerdown = viewer.wrapAction((event: PointerEvent) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    activePointers.set(event.pointerId, getClientPoint(event));
    press?.cancelGesture();
    press =
      activePointers.size === 1
        ? new PointerPress(tools, history, getClientPoint(event))
        : undefined;
    if (event.pointerType !== "touch") press?.beginGesture();
  });
  const handleDrag = viewer.wrapAction((id: number, previous: Point, current: Point) => {
    const other = [...activePointers].find(([pointerId]) => pointerId !== id)?.[1];
    activePointers.set(id, current);
    if (other) applyPinch(viewport, other, previous, current);
    else press?.moveGesture(current, previous);
  });
  canvas.onpointermove = (event): void => {
    const previous = activePointers.get(event.pointerId);
    if (previous && getDistance(previous, getClientPoint(event)) > 0)
      handleDrag(event.pointerId, previous, getClientPoint(event));
  };
  canvas.onpointerup = canvas.onpointercancel = viewer.wrapAction((event: PointerEvent) => {
    const endedPress = press;
    press = undefined;
    activePointers.delete(event.pointerId);
    if (event.type === "pointerup") endedPress?.endGesture(getClientPoint(event));
    else endedPress?.cancelGesture();
  });
  const handleWheel = viewer.wrapAction((event: WheelEvent) => {
    if (!viewport.isMapView) return;
    event.preventDefault();
    viewport.zoomBy(2 ** (-clamp(event.deltaY, -120, 120) / 240), getClientPoint(event));
  });
  canvas.addEventListener("wheel", handleWheel, { passive: false });
}
