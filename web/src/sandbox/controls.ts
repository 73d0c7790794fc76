// Tracks which of the game's keys are held, on the keyboard or the keypad.
import type { Viewer } from "../core/viewer";
import { clamp, getElement, createElement, createChangeDetector } from "../dom";
import type { Equipment } from "./equipment";
import { listBindings, type KeyBinding, findBinding, type Layout, loadLayoutMap } from "./layouts";
import { readSetting, writeSetting } from "./storage";

/** The stick values that keys set in a bubble without a full game, which has no damping. */
const STICK = { roll: 12, pitch: 4, speedStep: 2, topSpeed: 40 };

export class InputControls {
  onKeyPress: (name: string) => void = () => undefined;
  /** The game key that each pointer id or keyboard code is holding. */
  private readonly heldKeys = new Map<string | number, string>();
  /** Keys pressed since the last tick, so that a shorter press still lasts one tick. */
  private readonly tappedKeys = new Set<string>();
  private readonly layout = getElement("layout", HTMLSelectElement);

  constructor(
    private readonly viewer: Viewer,
    readonly equipment: Equipment,
  ) {
    viewer.keys = {
      consume: (): string[] => {
        const keys = viewer.fullGame ? viewer.keyNames.filter((name) => this.isHeld(name)) : [];
        this.tappedKeys.clear();
        return keys;
      },
      clear: (): void => {
        this.heldKeys.clear();
        this.tappedKeys.clear();
      },
    };
    const releaseAll = viewer.wrapAction(() => {
      for (const sourceId of this.heldKeys.keys()) this.releaseKey(sourceId, false);
    });
    const refreshLegends = (): void => void loadLayoutMap().then(viewer.requestRefresh);
    const handleKeyUp = viewer.wrapAction(({ code }: KeyboardEvent) => {
      this.releaseKey(code);
    });
    if (readSetting("layout") === "original") this.layout.value = "original";
    this.layout.onchange = (): void => {
      writeSetting("layout", this.layout.value);
      releaseAll();
    };
    window.addEventListener("blur", releaseAll);
    window.addEventListener("focus", refreshLegends);
    document.addEventListener("keyup", handleKeyUp);
    refreshLegends();

    const onListChange = createChangeDetector();
    viewer.onRefresh(() => {
      const keyList = this.getBindings(true);
      onListChange(keyList, () => {
        getElement("flight-keys").replaceChildren(
          ...keyList.flatMap(({ legend, description }) => [
            createElement("dt", {}, legend),
            createElement("dd", {}, description),
          ]),
        );
      });
    });
  }

  getBindings(fullGame = this.viewer.fullGame): KeyBinding[] {
    return listBindings(this.viewer.world, fullGame, this.layout.value as Layout);
  }

  isHeld(name: string): boolean {
    return this.tappedKeys.has(name) || [...this.heldKeys.values()].includes(name);
  }

  /** Returns whether `event` is bound to one of the game's keys. */
  handleKeyDown(event: KeyboardEvent): boolean {
    const name = findBinding(this.getBindings(), event)?.name;
    const repeats = !this.viewer.fullGame && (name === "faster" || name === "slower");
    if (name && (!event.repeat || repeats)) this.pressKey(event.code, name);
    return name !== undefined;
  }

  pressKey(sourceId: string | number, name: string): void {
    this.heldKeys.set(sourceId, name);
    this.equipment.warnIfKeyDisabled(name);
    if (this.viewer.fullGame) this.tappedKeys.add(name);
    else this.applySteering(name, true);
    this.onKeyPress(name);
  }

  /** Releases the key of `sourceId`. Unless `intentional`, as in a swipe, its tap is discarded. */
  releaseKey(sourceId: string | number, intentional = true): void {
    const name = this.heldKeys.get(sourceId);
    if (name === undefined) return;
    this.heldKeys.delete(sourceId);
    if (!intentional) this.tappedKeys.delete(name);
    if (!this.viewer.fullGame) this.applySteering(name, false);
  }

  private applySteering(name: string, pressed: boolean): void {
    const { viewer } = this;
    const readAxis = (positiveKey: string, negativeKey: string): number =>
      Number(this.isHeld(positiveKey)) - Number(this.isHeld(negativeKey));
    const setPlayer = (player: object): unknown => viewer.applyEdit({ player }, true);
    if (name.startsWith("roll"))
      setPlayer({ roll: STICK.roll * readAxis("roll-right", "roll-left") });
    else if (name === "climb" || name === "dive")
      setPlayer({ pitch: STICK.pitch * readAxis("climb", "dive") });
    else if (pressed && name.endsWith("-view")) setPlayer({ view: name.replace("-view", "") });
    else if (pressed) {
      const { speed } = viewer.engine.sendCommand("get-memory", { slot: -1 });
      setPlayer({
        speed: clamp(speed + STICK.speedStep * readAxis("faster", "slower"), 0, STICK.topSpeed),
      });
    }
  }
}
