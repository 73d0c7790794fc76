// Play, pause, step and the timeline.
import type { Viewer } from "../core/viewer";
import { createElement, createLabelledButton, setOptions, setText } from "../dom";

const SPEEDS: [string, string][] = [
  ["0.1", "0.1×"],
  ["0.25", "¼×"],
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
  ["16", "16×"],
  ["64", "64×"],
];

type Control = "restart" | "back" | "play" | "step" | "stage" | "speed" | "timeline" | "tick";

/** Creates the controls. The keys are in display order. */
export function createTransportControls(viewer: Viewer): Record<Control, HTMLElement> {
  const createPausingAction = (callback: () => void): (() => void) =>
    viewer.wrapAction(() => {
      viewer.setPlaying(false);
      callback();
    });
  const createSeekAction = (getStepIndex: () => number): (() => void) =>
    createPausingAction(() => {
      viewer.seekStep(getStepIndex());
    });
  const play = createElement("button", { id: "play", className: "primary" });
  const speed = createElement("select", { id: "speed", ariaLabel: "Speed" });
  const timeline = createElement("input", { id: "timeline", type: "range", ariaLabel: "Timeline" });
  const tick = createElement("output", { id: "tick", ariaLive: "off" });

  setOptions(speed, SPEEDS, "1");
  speed.onchange = viewer.wrapAction(() => (viewer.speed = Number(speed.value)));
  timeline.oninput = createSeekAction(() => timeline.valueAsNumber);
  play.onclick = viewer.wrapAction(() => {
    viewer.setPlaying(!viewer.playing);
  });
  viewer.onRefresh(() => {
    setText(play, viewer.playing ? "Pause" : "Play");
    setText(tick, `tick ${viewer.timeline.tick}`);
    if (speed.value !== String(viewer.speed)) speed.value = String(viewer.speed);
    timeline.max = String(viewer.timeline.length);
    timeline.valueAsNumber = viewer.timeline.stepIndex;
  });

  const back = createSeekAction(() => viewer.timeline.stepIndex - (viewer.preview ? 0 : 1));
  const step = createPausingAction(viewer.advanceSteps.bind(viewer, 1));
  const stage = createPausingAction(viewer.stepStage.bind(viewer));
  return {
    restart: createLabelledButton(
      "restart",
      "|◀",
      "Back to the start",
      createSeekAction(() => 0),
    ),
    back: createLabelledButton("back", "◀", "Back one tick", back),
    play,
    step: createElement("button", { id: "step", title: "Step one tick", onclick: step }, "Tick"),
    stage: createElement(
      "button",
      { id: "step-stage", title: "Step one stage", onclick: stage },
      "Stage",
    ),
    speed,
    timeline,
    tick,
  };
}
