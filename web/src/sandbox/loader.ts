// Opens scenes, games and links, without using the network.
import { OVERLAYS } from "../components/switches";
import { createDemoRun } from "../core/demos";
import { hasErrorCode } from "../core/engine";
import { decodeLink, type Link, LINK_PREFIX } from "../core/links";
import {
  describeError,
  formatSentence,
  getGameTitle,
  MISSING_GAME_CODES,
  VERSION_TITLES,
} from "../core/messages";
import {
  BUILT_IN,
  createReplay,
  getTotalLength,
  MAX_REPLAY_STEPS,
  readRecording,
} from "../core/recording";
import type { Json, NamedBytes } from "../core/responses";
import type { Presentation } from "../core/run";
import type { Viewer } from "../core/viewer";
import { openDemo } from "./demo-list";
import type { GameFiles, SavedState } from "./game-files";
import { revealSaveList } from "./save-list";
import { changeVersion } from "./versions";

/** The NES version has no commander files. */
const COMMANDER_VERSIONS = Object.entries(VERSION_TITLES).filter(([version]) => version !== "nes");

const ENDING_LOOKAHEAD_TICKS = 25;

export class Loader {
  /**
   * A link or scene that requires a game. It is retried if one is added before another scene opens.
   */
  private pending: { openAction: () => void; generation: number } | undefined;

  constructor(
    private readonly viewer: Viewer,
    private readonly games: GameFiles,
  ) {}

  /** Opens `files`, each of which may contain games, scenes or both. */
  openFiles(files: NamedBytes[]): void {
    const { viewer } = this;
    const previousGameCount = viewer.gameSet.games.length;
    const openActions = files.flatMap((file) => this.addFile(file) ?? []);
    if (openActions.length) this.pending = undefined;
    if (!openActions.length || viewer.gameSet.games.length > previousGameCount)
      this.applyNewGames();
    for (const openAction of openActions) this.tryOpen(openAction);
  }

  /** Adds `file`. Returns a function that opens its scene, unless it is only a game. */
  private addFile(file: NamedBytes): (() => void) | undefined {
    const { viewer } = this;
    const previousGameCount = viewer.gameSet.games.length;
    if (!this.games.addAndStore(file)) return this.openScene.bind(this, file.name, file.bytes);
    const states = this.games.listSavedStates(file);
    // A save on a game's disc is listed, and not opened.
    const isSave = (state: SavedState): boolean =>
      ["saved game", "commander"].includes(this.games.getSceneEntry(state).variant);
    const hasNewGame = viewer.gameSet.games.length > previousGameCount;
    const [first, second] = states.filter((state) => !isSave(state) || !hasNewGame);
    if (!second) return first && this.readSavedState.bind(this, first);
    return () => {
      revealSaveList();
      viewer.showMessage({
        text: `${file.name} has ${states.length} saves. Choose one under “Your saves”.`,
      });
    };
  }

  openSavedState(state: SavedState): void {
    this.tryOpen(this.readSavedState.bind(this, state));
  }

  private readSavedState(state: SavedState): void {
    const { file, label, key } = state;
    const { index, path } = this.games.getSceneEntry(state);
    // A file that is itself the state is read directly, so that an error names it.
    if (path === file.name && this.games.listSavedStates(file).length === 1)
      this.openScene(file.name, file.bytes, key);
    else
      this.openScene(
        label,
        this.viewer.engine.sendCommand("get-scene-entry", { index }).source,
        key,
      );
  }

  /** Opens `fragment`, which is a link or a demo's name. */
  openFragment(fragment: string): void {
    const name = fragment.slice(1);
    this.tryOpen(() => {
      if (fragment.startsWith(LINK_PREFIX)) this.openLink(decodeLink(fragment));
      else if (!openDemo(this.viewer, name)) throw new Error(`There is no demo called “${name}”.`);
    });
  }

  /** Calls `openAction`. If it needs a game it becomes pending; if it needs a version the user is asked. */
  private tryOpen(openAction: () => void): void {
    try {
      openAction();
    } catch (error) {
      if (hasErrorCode(error, ...MISSING_GAME_CODES))
        this.pending = { openAction, generation: this.viewer.generation };
      if (!hasErrorCode(error, "edition_required")) throw error;
      const buttons = COMMANDER_VERSIONS.map(([version, label]) => ({
        label,
        callback: this.openInVersion.bind(this, version, openAction),
      }));
      this.viewer.showMessage({ text: describeError(error), isError: true, buttons });
    }
  }

  /** Calls `openAction` with Elite's `version` chosen, and then clears the choice. */
  private openInVersion(version: unknown, openAction: () => void): void {
    const { engine } = this.viewer;
    this.tryOpen(() => {
      engine.sendCommand("choose-edition", { edition: version });
      try {
        openAction();
      } finally {
        engine.sendCommand("choose-edition");
      }
    });
  }

  /** Opens `source` after its last step, so that further input extends it. */
  private openScene(name: string, source: string | Uint8Array, savedState?: string): void {
    const recording = readRecording(this.viewer.engine, source, name);
    const totalSteps = getTotalLength(recording.entries);
    const stepIndex = totalSteps > MAX_REPLAY_STEPS ? 0 : totalSteps;
    const caption = stepIndex
      ? "This is the end of its steps. Play goes on from here, and the timeline goes back through them."
      : "Press Play to run it.";
    const { note: description } = recording.start;
    const presentation: Presentation = {
      title: name,
      caption:
        typeof description === "string" ? `${formatSentence(description)} ${caption}` : caption,
      nativeScreen: true,
      savedState,
      overlays: savedState || "screen" in recording.start ? [] : undefined,
    };
    this.viewer.openRun({ recording: { ...recording, stepIndex }, presentation, modified: false });
    if (savedState && this.isEnding(recording.start))
      this.viewer.presentation = {
        ...presentation,
        hint: "This is the ending: the destinator is aboard, and the ship is leaving.",
      };
  }

  /** A saved game lacks the flag for a win, which the destinator sets again on its first turns. */
  private isEnding(scene: Json): boolean {
    const { engine, world, fullGame } = this.viewer;
    if (world !== "exile" || !fullGame) return false;
    const steps = [{ tick: ENDING_LOOKAHEAD_TICKS }];
    const { result } = engine.sendCommand("run-scene", {}, { ...scene, steps });
    return (result.story as Json | undefined)?.ship_leaving === true;
  }

  private openLink({
    scene,
    overlays,
    camera,
    follow,
    within: stageIndex,
    ownScreen: nativeScreen,
    ...presentation
  }: Link): void {
    const { viewer } = this;
    const recording = readRecording(viewer.engine, scene);
    viewer.openRun({
      recording: {
        ...recording,
        stepIndex: Math.min(MAX_REPLAY_STEPS, getTotalLength(recording.entries)),
      },
      presentation: {
        ...presentation,
        title: "A shared moment",
        caption: "This is exactly the state in which the link was made. Press Play to go on.",
        nativeScreen,
        overlays: overlays.filter((name) => Object.hasOwn(OVERLAYS, name)),
        camera,
      },
      modified: false,
    });
    viewer.following = follow === true;
    const preview = stageIndex === undefined ? null : viewer.previewTick();
    if (stageIndex !== undefined && preview?.stages[stageIndex])
      viewer.showStage(preview, stageIndex);
  }

  private applyNewGames(): void {
    const { viewer, pending } = this;
    const pendingAction =
      pending?.generation === viewer.generation ? pending.openAction : undefined;
    // A saved game or a state is reread, since the game's disc makes the result more exact.
    const { savedState } = viewer.presentation;
    const displayedState = this.games.savedStates.find(({ key }) => key === savedState);
    if (pendingAction) this.tryOpen(pendingAction);
    else if (displayedState && !viewer.timeline.totalSteps)
      this.openInVersion(
        viewer.timeline.start.version,
        this.readSavedState.bind(this, displayedState),
      );
    else if (viewer.gameSet.games.length) this.reloadOnGameData();
    this.reportLoadedGames();
  }

  /**
   * Replays the run to the current step on the game's data, if that differs from the data in use.
   */
  private reloadOnGameData(): void {
    const { viewer } = this;
    const { playing, timeline, engine } = viewer;
    const run = viewer.captureRun();
    const realGame = run.presentation.demo === "play" ? createDemoRun(viewer, "play") : undefined;
    const start = realGame?.recording.start ?? timeline.start;
    if (engine.sendCommand("read-scene", {}, start).fingerprint === timeline.data) return;
    timeline.identifyFutureShips();
    const recording = createReplay(timeline.getRecording());
    if (realGame) viewer.openRun(realGame);
    else viewer.replayRun({ ...run, recording }, "on your game’s data");
    viewer.playing = playing;
  }

  private reportLoadedGames(): void {
    const { viewer } = this;
    viewer.engine.sendCommand("check-games");
    const { games } = viewer.gameSet;
    const text = `Loaded ${games.map(({ name }) => name).join("; ")}. This browser keeps the file until you press Forget.`;
    const eliteGame = games.findLast(({ world }) => world === "elite");
    if (eliteGame && viewer.world === "elite" && viewer.timeline.data === BUILT_IN)
      viewer.showMessage({
        text: `${text} This scene is of ${getGameTitle(viewer.timeline.start)}, so it still uses the built-in ships.`,
        buttons: [
          {
            label: `Change to ${VERSION_TITLES[eliteGame.version] ?? eliteGame.version}`,
            callback: changeVersion.bind(null, viewer, eliteGame.version),
          },
        ],
      });
    else if (games.length) viewer.showMessage({ text });
  }
}
