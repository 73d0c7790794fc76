// The code panel: a stage selector, the stage's C source, and the original's machine code.
import { createTickStep } from "../core/recording";
import type { Json, StageInfo, Responses, SourceFunction } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getGameTitle, describeError } from "../core/messages";
import { getElement, createElement, setPressed, setText, createChangeDetector } from "../dom";
import { getDisplayedStage } from "../components/stages";
import { InstructionStepper } from "./instruction-stepper";

/** The stages of a step, and the code of the stage at `index`. */
interface StageCode {
  stages: StageInfo[];
  index: number;
  code: Responses["get-code"];
}

/** Creates a source listing, with its comments in italics. */
function createSourceBlock({ file, line, source }: SourceFunction): HTMLElement {
  const fragments = source
    .split(/(\/\*.*?\*\/)/s)
    .map((fragment, index) => (index % 2 ? createElement("i", {}, fragment) : fragment));
  return createElement(
    "figure",
    {},
    createElement("figcaption", { className: "hint" }, `${file}, line ${line}`),
    createElement("pre", {}, ...fragments),
  );
}

/**
 * Returns the index of `displayed`. After an edit or a removal it is absent, so the first add,
 * refuse or remove stage is used.
 */
function chooseStageIndex(stages: StageInfo[], displayed: StageInfo | undefined): number {
  const matchIndex = stages.findIndex(
    ({ slot, name, sentence }) =>
      slot === displayed?.slot && name === displayed.name && sentence === displayed.sentence,
  );
  const eventIndex = stages.findIndex(({ name }) => ["add", "refuse", "remove"].includes(name));
  return matchIndex >= 0 ? matchIndex : Math.max(0, eventIndex);
}

class CodePanel {
  private readonly element = getElement("code");
  private readonly stageSelect = getElement("code-stage", HTMLSelectElement);
  private readonly stepper = new InstructionStepper();
  private readonly button = createElement("button", { id: "show-code" }, "Code");
  private readonly onStepChange = createChangeDetector();
  /** The panel covers the side columns, so these move into it. `marker` stays where each was. */
  private readonly editControls = ["add-row", "subject-section"].map((id) => {
    const [control, marker] = [getElement(id), new Comment()];
    control.before(marker);
    return { control, marker };
  });

  constructor(private readonly viewer: Viewer) {
    this.button.onclick = getElement("code-close").onclick = viewer.wrapAction(
      this.togglePanel.bind(this),
    );
    this.stageSelect.onchange = viewer.wrapAction(this.selectStage.bind(this));
    getElement("stages-title").after(this.button);
    viewer.onRefresh(this.updateIfChanged.bind(this));
  }

  private togglePanel(): void {
    this.element.hidden = !this.element.hidden;
    getElement("columns").classList.toggle("code-open", !this.element.hidden);
    for (const { control, marker } of this.editControls) {
      if (this.element.hidden) marker.after(control);
      else getElement("code-edits").append(control);
    }
    (this.element.hidden ? this.button : this.element).focus({ preventScroll: true });
    if (this.element.hidden) return;
    this.viewer.setPlaying(false);
    requestAnimationFrame(() => {
      this.element.scrollIntoView({ block: "nearest" });
    });
  }

  private selectStage(): void {
    const { preview } = this.viewer;
    if (preview) this.viewer.showStage(preview, this.stageSelect.selectedIndex);
    else this.updateDisplay(this.stageSelect.selectedIndex);
  }

  private updateIfChanged(): void {
    const { playing, generation, actionCount, preview, timeline } = this.viewer;
    const isOpen = !this.element.hidden;
    setPressed(this.button, isOpen);
    const stepKey = [
      generation,
      actionCount,
      timeline.stepIndex,
      preview?.index,
      getDisplayedStage(this.viewer),
    ];
    this.onStepChange(isOpen && (playing || stepKey), () => {
      if (isOpen) this.updateDisplay();
    });
  }

  /** Returns the code of the previewed tick, or else of the previous step. */
  private findStageCode(selectedIndex?: number): StageCode | undefined {
    const { engine, preview, timeline } = this.viewer;
    const displayed = getDisplayedStage(this.viewer);
    const loadStageCode = (step: Json): StageCode | undefined => {
      const stages = preview?.stages ?? engine.sendCommand("list-stages", {}, step).stages;
      const index = preview?.index ?? selectedIndex ?? chooseStageIndex(stages, displayed);
      return (
        stages[index] && { stages, index, code: engine.sendCommand("get-code", { index }, step) }
      );
    };
    return preview
      ? loadStageCode(createTickStep(preview.input))
      : timeline.inspectPreviousStep(loadStageCode);
  }

  private updateDisplay(selectedIndex?: number): void {
    const { playing } = this.viewer;
    let stageCode: StageCode | undefined;
    let placeholder = playing
      ? "Pause to see the code."
      : "Press Stage to see the code of each rule.";
    try {
      stageCode = playing ? undefined : this.findStageCode(selectedIndex);
    } catch (error) {
      placeholder = describeError(error);
    }
    getElement("code-body").hidden = this.stageSelect.hidden = !stageCode;
    setText(
      getElement("code-sentence"),
      stageCode?.stages[stageCode.index]?.sentence ?? placeholder,
    );
    if (stageCode) this.showStageCode(stageCode);
  }

  private showStageCode({ stages, index, code }: StageCode): void {
    const formatLabel = ({ slot, name }: StageInfo): string =>
      slot < 0 ? name : `slot ${slot}: ${name}`;
    this.stageSelect.replaceChildren(...stages.map((stage) => new Option(formatLabel(stage))));
    this.stageSelect.selectedIndex = index;
    getElement("source").replaceChildren(...code.source.map(createSourceBlock));
    getElement("source").scrollTo(0, 0);
    this.stepper.setCode(code.machine);
    setText(
      getElement("no-machine"),
      code.machine ? "" : this.explainMissingMachineCode(code.machineCodeError ?? ""),
    );
  }

  private explainMissingMachineCode(reason: string): string {
    const { usesGameData, start } = this.viewer.timeline;
    if (!usesGameData && "map" in start)
      return `The original cannot run this scene’s own level. To step through its machine code, drop in your copy of ${getGameTitle(start)} and choose another demo.`;
    return !usesGameData
      ? `This page holds none of the original. Drop in your copy of ${getGameTitle(start)} to step through its machine code from this very state.`
      : `None here: ${reason}.`;
  }
}

export function setUpCodePanel(viewer: Viewer): void {
  new CodePanel(viewer);
}
