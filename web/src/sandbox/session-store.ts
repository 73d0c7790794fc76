// Stores the run, its undo stack and the user's games across reloads, and clears them on request.
import type { HistoryEntry, Run } from "../core/run";
import type { Viewer } from "../core/viewer";
import { describeError, getErrorMessage } from "../core/messages";
import { getElement } from "../dom";
import { openFirstDemo } from "./demo-list";
import type { GameFiles } from "./game-files";
import type { UndoHistory } from "./undo-history";
import {
  clearStorage,
  hasOwnTabValues,
  readStoredFiles,
  type TabKey,
  writeTabValue,
} from "./storage";
import { removeRedundantTabs, showOtherTabs, takeStoredSession } from "./stored-tabs";

/** A run is saved at this interval during playback, and after each change while it is paused. */
const SAVE_INTERVAL_MS = 2000;
/** A save is delayed by this multiple of the last one's duration, so that a drag stays smooth. */
const SAVE_DELAY_FACTOR = 10;
const MAX_STORED_UNDO_ENTRIES = 20;

export class SessionStore {
  private saved = { run: "", history: -1 };
  /** After Forget, nothing is stored while the viewer's action count equals this. */
  private clearedActionCount = -1;
  private isStored = false;
  private warned = false;
  private saveTimer = 0;
  private saveDurationMs = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly history: UndoHistory,
    private readonly games: GameFiles,
  ) {
    getElement("forget").onclick = (): void => {
      this.clearSession().catch((error: unknown) => {
        viewer.showMessage({ text: getErrorMessage(error), isError: true });
      });
    };
  }

  /**
   * Opens the stored run, or else the first demo, and starts saving. Returns true for a stored run.
   */
  async resumeSession(): Promise<boolean> {
    const { viewer } = this;
    this.games.addStoredFiles(await readStoredFiles().catch(() => []));
    let run: Run | undefined;
    try {
      const session = takeStoredSession();
      run = session.run;
      this.history.setStacks(session.undoStack, session.redoStack);
      if (run) viewer.restoreRun(run);
    } catch (error) {
      const { undoStack, redoStack } = this.history;
      if (run) this.history.setStacks([...undoStack, { run, hasUnsavedWork: true }], redoStack);
      const text = `Your last run could not be opened; Undo tries again. ${describeError(error)}`;
      if (run) viewer.showMessage({ text, isError: true });
    }
    const resumed = viewer.generation > 0;
    if (!resumed) openFirstDemo(viewer);
    else if (run?.modified) viewer.showMessage({ text: "This is your run, where you left it." });
    if (run) this.saveSession();
    else this.saved = { run: this.getRunSignature(), history: this.history.revision };
    removeRedundantTabs(viewer, this.history);
    showOtherTabs(viewer, this.history);
    this.startSaving();
    return resumed;
  }

  private startSaving(): void {
    const { viewer } = this;
    const saveSession = this.saveSession.bind(this);
    setInterval(saveSession, SAVE_INTERVAL_MS);
    for (const type of ["blur", "pagehide"]) window.addEventListener(type, saveSession);
    document.addEventListener("visibilitychange", saveSession);
    // Another tab's writes arrive asynchronously, perhaps after this tab has started.
    let hasStorageChanged = false;
    window.addEventListener("storage", ({ newValue }) => {
      if (newValue === null) this.saveSession();
      hasStorageChanged = true;
      viewer.requestRefresh();
    });
    viewer.onRefresh(() => {
      if (hasStorageChanged) showOtherTabs(viewer, this.history);
      hasStorageChanged = false;
      if (!viewer.playing) this.scheduleSave();
    });
  }

  private scheduleSave(): void {
    if (this.saveTimer) return;
    this.saveTimer = window.setTimeout(() => {
      const startTime = performance.now();
      this.saveTimer = 0;
      this.saveSession();
      this.saveDurationMs = performance.now() - startTime;
    }, SAVE_DELAY_FACTOR * this.saveDurationMs);
  }

  private getRunSignature(): string {
    const { actionCount, timeline } = this.viewer;
    return JSON.stringify([actionCount, timeline.stepIndex, this.viewer.captureRun().presentation]);
  }

  private saveSession(): void {
    const current = { run: this.getRunSignature(), history: this.history.revision };
    if (this.viewer.actionCount === this.clearedActionCount) return;
    try {
      // A tab that opens later takes over this tab's stored values, as it would a closed tab's.
      if (this.isStored && !hasOwnTabValues()) this.saved = { run: "", history: -1 };
      this.isStored ||= current.run !== this.saved.run;
      // The run has priority over the undo stack, which is rewritten in the remaining space.
      if (current.run !== this.saved.run && !this.tryWrite("run", this.viewer.captureRun())) {
        writeTabValue("undo", []);
        writeTabValue("redo", []);
        writeTabValue("run", this.viewer.captureRun());
        this.saved.history = -1;
      }
      if (current.history !== this.saved.history) this.saveHistory();
      this.saved = current;
    } catch {
      if (this.warned || !this.viewer.modified) return;
      this.warned = true;
      const button = getElement("save-run");
      this.viewer.showMessage({
        text: "This browser will not keep your run across a reload.",
        isError: true,
        buttons: [{ label: "Save run", callback: button.click.bind(button) }],
      });
    }
  }

  private saveHistory(): void {
    const { undoStack, redoStack } = this.history;
    const isWorthStoring = (entry: HistoryEntry): boolean =>
      entry.hasUnsavedWork || entry === undoStack.at(-1);
    this.saveStack("undo", undoStack.filter(isWorthStoring));
    this.saveStack("redo", redoStack);
  }

  /** Stores as many of the last entries of `stack` as fit. */
  private saveStack(key: TabKey, stack: HistoryEntry[]): void {
    let entries = stack.slice(-MAX_STORED_UNDO_ENTRIES);
    while (!this.tryWrite(key, entries) && entries.length) entries = entries.slice(1);
  }

  private tryWrite(key: TabKey, value: unknown): boolean {
    try {
      writeTabValue(key, value);
      return true;
    } catch {
      return false;
    }
  }

  /** Clears storage. The message's undo button holds the only copy, until the next message. */
  private async clearSession(): Promise<void> {
    const { viewer, history, games } = this;
    const [run, files, { undoStack, redoStack }] = [viewer.captureRun(), games.files, history];
    await games.removeAll(() => {
      openFirstDemo(viewer);
      history.setStacks([]);
      this.clearedActionCount = viewer.actionCount;
    });
    await clearStorage();
    showOtherTabs(viewer, history);
    const restoreSession = (): void => {
      for (const file of files) games.addAndStore(file);
      viewer.restoreRun(run);
      history.setStacks(undoStack, redoStack);
    };
    viewer.showMessage({
      text: "This browser now keeps none of your runs or game files.",
      buttons: [{ label: "Bring them back", callback: restoreSession }],
    });
    viewer.requestRefresh();
  }
}
