// Starts a flight in any system, and selects its destination.
import { readRecording } from "../core/recording";
import type { Course, System } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { VERSION_TITLES } from "../core/messages";
import { getElement, setOptions, setText, createChangeDetector } from "../dom";
import type { Viewport } from "../components/viewport";
import { Chart, describeSelection, isInRange, formatLightYears, type ChartState } from "./chart";
import type { InputControls } from "./controls";

const GALAXIES = 8;

export class FlightPanel {
  private readonly galaxy = getElement("galaxy", HTMLSelectElement);
  private readonly system = getElement("system", HTMLInputElement);
  private readonly destination = getElement("destination", HTMLSelectElement);
  private systems: System[] = [];
  private course: Course | undefined;
  private readonly onGalaxyChange = createChangeDetector();
  private readonly onLocationChange = createChangeDetector();
  private readonly onRangeChange = createChangeDetector();
  private readonly onDockingChange = createChangeDetector();

  constructor(
    private readonly viewer: Viewer,
    viewport: Viewport,
    private readonly controls: InputControls,
  ) {
    const selectSystem = viewer.wrapAction(this.selectSystem.bind(this));
    const chart = new Chart(viewer, viewport, selectSystem);
    controls.onKeyPress = this.handleKeyPress.bind(this);
    const names = Array.from({ length: GALAXIES }, (_, i) => `Galaxy ${i + 1}`);
    setOptions(this.galaxy, Object.entries(names), "0");
    this.galaxy.onchange = this.system.oninput = viewer.requestRefresh;
    this.destination.onchange = (): void => {
      selectSystem(Number(this.destination.value));
    };
    getElement("relaunch").onclick = viewer.wrapAction(this.relaunchShip);
    getElement("flight").onsubmit = viewer.wrapAction((event: SubmitEvent) => {
      event.preventDefault();
      const entry = event.submitter?.id === "arrive" ? "arrived" : "launched";
      this.startFlight(entry, getElement("version", HTMLSelectElement).value);
    });
    viewer.onRefresh(() => {
      if (viewer.world !== "elite") return;
      this.updateCourse();
      this.showCourse();
      chart.updateDisplay(this.chartState);
    });
  }

  /** A jump's key does nothing until a tick runs. It resumes from the chart, and otherwise says so. */
  private handleKeyPress(name: string): void {
    const { viewer } = this;
    if (
      !name.endsWith("hyperspace") ||
      viewer.playing ||
      this.controls.equipment.disabledKeys.includes(name)
    )
      return;
    const { actionCount } = viewer;
    if (getElement("chart").hidden)
      viewer.showMessage({
        text: "The flight is paused. The countdown starts with the next tick.",
        buttons: [{ label: "Play", callback: this.focusAndPlay.bind(this) }],
        isCurrent: () => viewer.actionCount === actionCount,
      });
    else this.focusAndPlay();
  }

  private findTypedSystem(): number {
    const inputText = this.system.value.trim().toLowerCase();
    return this.systems.findIndex(({ name }) => name.toLowerCase() === inputText);
  }

  private get chartState(): ChartState {
    const { systems } = this;
    const course = this.course?.galaxy === this.galaxy.selectedIndex ? this.course : undefined;
    const selected = course?.destination ?? this.findTypedSystem();
    return { systems, course, selected };
  }

  private updateCourse(): void {
    const { engine } = this.viewer;
    const { course } = engine.sendCommand("get-course");
    this.course = course;
    this.onGalaxyChange(
      course?.galaxy,
      () => (this.galaxy.selectedIndex = course?.galaxy ?? this.galaxy.selectedIndex),
    );
    const galaxy = this.galaxy.selectedIndex;
    this.onLocationChange(
      [galaxy, course?.galaxy, course?.system, course?.offCourse, this.viewer.generation],
      () => {
        const previousIndex = this.findTypedSystem();
        this.systems = engine.sendCommand("get-galaxy", { galaxy }).systems;
        // A name from another galaxy could not be launched from.
        if (previousIndex >= 0 && this.findTypedSystem() < 0)
          this.system.value =
            this.systems[course?.galaxy === galaxy ? course.system : previousIndex]?.name ?? "";
      },
    );
    getElement("relaunch").hidden = !course?.docked;
    this.onDockingChange(course?.docked, () => {
      if (!course?.docked || !this.viewer.timeline.isAtEnd) return;
      const button = { label: "Launch again", callback: this.relaunchShip };
      this.viewer.showMessage({
        text: "You have docked. Trading is not part of this.",
        buttons: [button],
        isCurrent: () => engine.sendCommand("get-course").course?.docked === true,
      });
    });
  }

  /** Lists the systems in range, so that a destination can be selected by keyboard. */
  private showCourse(): void {
    const { chartState } = this;
    const { systems, course, selected } = chartState;
    getElement("course").hidden = !course;
    if (!course) return;
    this.onRangeChange([course, this.viewer.generation], () => {
      const options = systems.flatMap((system, systemIndex): [string, string][] =>
        systemIndex === selected || isInRange(system, course)
          ? [[String(systemIndex), `${system.name}, ${formatLightYears(system.distance ?? 0)}`]]
          : [],
      );
      setOptions(this.destination, options, String(selected));
      setText(getElement("course-text"), describeSelection(chartState));
    });
    if (this.destination.value !== String(selected)) this.destination.value = String(selected);
  }

  private selectSystem(systemIndex: number): void {
    const { systems, course } = this.chartState;
    this.system.value = systems[systemIndex]?.name ?? "";
    if (course) this.viewer.applyEdit({ destination: systemIndex });
  }

  private readonly relaunchShip = (): void => {
    this.viewer.applyEdit({ launch: true });
    this.viewer.speed = 1;
    this.focusAndPlay();
  };

  private startFlight(entry: string, version: string): void {
    const { viewer } = this;
    if (version === "nes") {
      viewer.showMessage({
        text: "The NES version has only its bubble here: ships move and think, but there is no flight to launch. The five Acorn versions have all of it.",
        isError: true,
        buttons: [
          {
            label: `Fly the ${VERSION_TITLES.master ?? ""} version`,
            callback: this.startFlight.bind(this, entry, "master"),
          },
        ],
      });
      return;
    }
    const system = this.system.value.trim();
    const start = { system, galaxy: this.galaxy.selectedIndex + 1, entry };
    const equipment = this.controls.equipment.getSelectedItems(version);
    const scene = { world: "elite", version, start, equipment };
    viewer.openRun({
      recording: readRecording(viewer.engine, JSON.stringify(scene)),
      presentation: {
        title: `${system}, just ${entry}`,
        caption:
          "The keys are under the picture. Ships arrive by the rules for this system’s government.",
        hint: "To leave, choose a system on the chart and press the hyperspace key.",
      },
      modified: false,
    });
    this.focusAndPlay();
  }

  private focusAndPlay(): void {
    this.viewer.setPlaying(true);
    getElement("view").focus({ preventScroll: true });
    // On a phone, the keypad is at the top of the page.
    window.scrollTo(0, 0);
  }
}
