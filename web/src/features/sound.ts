// The sandbox's sound, with a mute button and a volume that the browser stores.
import { SoundPlayer } from "../audio/player";
import { clamp, createElement, getElement, setPressed } from "../dom";
import type { Sandbox } from "../sandbox/features";
import { readSetting, writeSetting } from "../sandbox/storage";

const DEFAULT_VOLUME_PERCENTAGE = 60;

export default function setUpSound({ viewer }: Sandbox): void {
  const player = new SoundPlayer(viewer);
  const title = "Sound plays at the speed of 1×";
  const muteButton = createElement("button", { id: "mute", title }, "Mute");
  const slider = createElement("input", { id: "volume", type: "range", ariaLabel: "Volume" });
  const controls = createElement("div", { id: "sound" }, muteButton, slider);
  const storedVolume = readSetting("volume");
  let isMuted = readSetting("muted") === true;
  slider.valueAsNumber =
    typeof storedVolume === "number" ? clamp(storedVolume, 0, 100) : DEFAULT_VOLUME_PERCENTAGE;

  const applySettings = (): void => {
    setPressed(muteButton, isMuted);
    // Perceived loudness is roughly the square root of the gain.
    player.setVolume(isMuted ? 0 : (slider.valueAsNumber / 100) ** 2);
  };
  const setMuted = (muted: boolean): void => {
    isMuted = muted;
    writeSetting("muted", muted);
    writeSetting("volume", slider.valueAsNumber);
    applySettings();
  };
  muteButton.onclick = (): void => {
    setMuted(!isMuted);
  };
  slider.oninput = setMuted.bind(null, false);
  for (const type of ["click", "keydown", "pointerup"])
    window.addEventListener(type, player.activateOutput.bind(player));
  viewer.onRefresh(() => {
    controls.hidden = !getElement("transport").classList.toggle("has-sound", viewer.fullGame);
  });
  getElement("transport").append(controls);
  applySettings();
}
