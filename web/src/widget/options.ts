// Reads and validates a widget's attributes. An invalid one throws an error that names it.
import { createDemoRun } from "../core/demos";
import { readRecording } from "../core/recording";
import type { Run } from "../core/run";
import type { Viewer } from "../core/viewer";
import { hasErrorCode } from "../core/engine";
import { MISSING_GAME_CODES } from "../core/messages";
import { OVERLAYS } from "../components/switches";

export const ATTRIBUTES = [
  "scene",
  "caption",
  "tick",
  "slot",
  "stage",
  "zoom",
  "overlays",
  "autoplay",
  "sound",
  "sandbox",
  "forces",
  "registers",
  "plot",
  "slots",
  "memory",
];

/** The global attributes that have no property of the same name. */
const GLOBAL_ATTRIBUTES = [
  "class",
  "is",
  "exportparts",
  "itemid",
  "itemprop",
  "itemref",
  "itemscope",
  "itemtype",
];

const MAX_TICKS = 100_000;

export class WidgetOptions {
  constructor(private readonly element: HTMLElement) {}

  hasAttribute(name: string): boolean {
    return this.element.hasAttribute(name);
  }

  /** Any element's attributes are allowed, as are frameworks', whose names are not only letters. */
  checkAttributeNames(): void {
    const knownNames = new Set([...ATTRIBUTES, ...GLOBAL_ATTRIBUTES]);
    for (const property in this.element) knownNames.add(property.toLowerCase());
    const unknownName = this.element
      .getAttributeNames()
      .find((name) => /^[a-z]+$/.test(name) && !knownNames.has(name));
    if (unknownName)
      throw new Error(
        `There is no attribute “${unknownName}”. It takes: ${ATTRIBUTES.join(", ")}.`,
      );
  }

  /** Returns the attribute `name`, which must be one of `validNames`. */
  getChoice(name: string, validNames: string[]): string | undefined {
    const text = this.getText(name);
    if (text === undefined || validNames.includes(text)) return text;
    throw new Error(
      `${name} has no “${text}”. It takes one of: ${[...new Set(validNames)].join(", ")}.`,
    );
  }

  /** Returns the attribute `name`, or undefined if it is absent or empty. */
  getText(name: string): string | undefined {
    return this.element.getAttribute(name)?.trim() || undefined;
  }

  getInteger(name: string, min: number, max: number): number | undefined {
    const text = this.getText(name);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new Error(`${name}="${text}" must be an integer from ${min} to ${max}.`);
  }

  /**
   * Returns the attribute `name`, split at spaces and commas. Each item must be in `validNames`.
   */
  getList(name: string, validNames: string[]): string[] | undefined {
    const names = this.getText(name)?.match(/[^\s,]+/g) ?? undefined;
    const unknownName = names?.find((item) => !validNames.includes(item));
    if (unknownName === undefined) return names;
    throw new Error(`${name} has no “${unknownName}”. It takes: ${validNames.join(", ")}.`);
  }

  /** Returns the scene's inline or fetched text, or undefined for a built-in scene. */
  async loadSource(): Promise<{ name: string; text: string } | undefined> {
    const scene = this.getText("scene");
    const inline = scene ?? this.element.querySelector("script")?.text.trim();
    if (inline && (!scene || scene.startsWith("{"))) return { name: "scene", text: inline };
    if (!scene || !/[./]/.test(scene)) return undefined;
    const response = await fetch(scene).catch(() => undefined);
    if (response?.ok) return { name: scene, text: await response.text() };
    throw new Error(`${scene} could not be fetched${response ? ` (${response.status})` : ""}.`);
  }

  createRun(viewer: Viewer, source?: { name: string; text: string }): Run {
    const { recording, presentation } = this.createBaseRun(viewer, source);
    const overlays = this.getList("overlays", Object.keys(OVERLAYS));
    return {
      recording: { ...recording, stepIndex: 0 },
      presentation: {
        ...presentation,
        slot: this.getInteger("slot", 0, 19) ?? presentation.slot,
        stage: this.getText("stage") ?? presentation.stage,
        zoom: this.getInteger("zoom", 1, 512) ?? presentation.zoom,
        plot: this.getText("plot") ?? presentation.plot,
        overlays: this.hasAttribute("overlays") ? (overlays ?? []) : presentation.overlays,
      },
      modified: false,
    };
  }

  /** Advances to the `tick` attribute, then seeks there to compute the last tick's explanation. */
  advanceToStartTick(viewer: Viewer): void {
    const { timeline } = viewer;
    const tick = this.getInteger("tick", 0, MAX_TICKS) ?? 0;
    while (timeline.tick < tick && timeline.advanceSteps(tick - timeline.tick, []));
    viewer.seekStep(timeline.stepIndex);
    viewer.recentre = viewer.following;
  }

  private createBaseRun(
    viewer: Viewer,
    source?: { name: string; text: string },
  ): Omit<Run, "modified"> {
    const name = this.getText("scene");
    try {
      const run = source
        ? {
            recording: readRecording(viewer.engine, source.text, source.name),
            presentation: { title: "A scene", caption: "" },
          }
        : createDemoRun(viewer, name ?? "");
      if (run) return run;
    } catch (error) {
      if (!hasErrorCode(error, ...MISSING_GAME_CODES)) throw error;
      throw new Error("This scene needs a copy of the game, which a figure cannot have.", {
        cause: error,
      });
    }
    const validNames = Object.keys(viewer.engine.sendCommand("list-scenes")).join(", ");
    throw new Error(
      `${name ? `No scene is called “${name}”` : "It needs a scene"}. Try: ${validNames}.`,
    );
  }
}
