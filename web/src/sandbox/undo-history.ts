// Undo and redo. Each entry is a complete run, so replacing or branching a run loses nothing.
import { getTotalLength } from "../core/recording";
import type { HistoryEntry, UndoableChange, Run } from "../core/run";
import type { Viewer } from "../core/viewer";
import { getElement } from "../dom";

const MAX_ENTRIES = 100;

export class UndoHistory {
  undoStack: HistoryEntry[] = [];
  redoStack: HistoryEntry[] = [];
  /** Incremented when either stack changes. */
  revision = 0;

  constructor(private readonly viewer: Viewer) {
    viewer.onChange = this.recordChange.bind(this);
    getElement("undo").onclick = viewer.wrapAction(this.undoAndReport.bind(this));
    getElement("redo").onclick = viewer.wrapAction(this.redoChange);
    viewer.onRefresh(() => {
      getElement("undo", HTMLButtonElement).disabled = !this.undoStack.length;
      getElement("redo", HTMLButtonElement).disabled = !this.redoStack.length;
    });
  }

  readonly undoChange = (): void => {
    this.moveEntry(this.undoStack, this.redoStack);
  };

  readonly redoChange = (): void => {
    this.moveEntry(this.redoStack, this.undoStack);
  };

  /** Ticks are not undo entries, so an undo may leave the scene or go far back. It then says so. */
  private undoAndReport(): void {
    const { viewer } = this;
    const describePosition = (): string =>
      `“${viewer.presentation.title}”, at tick ${viewer.timeline.tick}`;
    const previousPosition = describePosition();
    this.undoChange();
    if (describePosition() === previousPosition) return;
    const { revision } = this;
    viewer.showMessage({
      text: `Undo has gone back to ${describePosition()}.`,
      buttons: [{ label: "Redo", callback: this.redoChange }],
      isCurrent: () => this.revision === revision,
    });
  }

  /** Returns a function that reverts all later changes, leaving no undo entry for them. */
  createRollback(): () => void {
    const { viewer } = this;
    const [undoStack, redoStack, revision] = [
      [...this.undoStack],
      [...this.redoStack],
      this.revision,
    ];
    const [run, playing] = [viewer.captureRun(), viewer.playing];
    return () => {
      if (this.revision === revision) return;
      viewer.restoreRun(run);
      viewer.playing = playing;
      this.setStacks(undoStack, redoStack);
    };
  }

  setStacks(undoStack: HistoryEntry[], redoStack: HistoryEntry[] = []): void {
    [this.undoStack, this.redoStack] = [undoStack, redoStack];
    while (undoStack.length > MAX_ENTRIES) {
      const disposableIndex = undoStack.findIndex(({ hasUnsavedWork }) => !hasUnsavedWork);
      undoStack.splice(
        disposableIndex < 0 || disposableIndex > MAX_ENTRIES / 2 ? 0 : disposableIndex,
        1,
      );
    }
    this.revision++;
  }

  private recordChange({ kind, previousRun, notice }: UndoableChange): void {
    const hasUnsavedWork = previousRun.modified && kind !== "edit";
    const unsavedRedoEntries = this.redoStack.filter((entry) => entry.hasUnsavedWork);
    this.setStacks([
      ...this.undoStack,
      ...unsavedRedoEntries,
      { run: previousRun, hasUnsavedWork },
    ]);
    const hadSteps = previousRun.recording.entries.some(
      (entry) => "edit" in entry || entry.keys.length,
    );
    const defaultText =
      kind === "replace"
        ? `Your run of “${previousRun.presentation.title}” is put aside.`
        : `You have taken over from ${hasUnsavedWork ? "your earlier run" : "the recording"}, at tick ${this.viewer.timeline.tick}.`;
    const text = notice ?? (hasUnsavedWork || (kind === "branch" && hadSteps) ? defaultText : "");
    if (!text) return;
    this.viewer.showMessage({
      text,
      buttons: [{ label: "Bring it back", callback: this.createRestoreAction(previousRun) }],
    });
  }

  /** Returns a function that restores `run`, even if there have been further changes. */
  private createRestoreAction(run: Run): () => void {
    return () => {
      if (this.undoStack.at(-1)?.run === run) this.undoChange();
      else this.viewer.openRun(run);
    };
  }

  private moveEntry(sourceStack: HistoryEntry[], targetStack: HistoryEntry[]): void {
    const entry = sourceStack.at(-1);
    if (!entry) return;
    const run = this.viewer.captureRun();
    const hasLaterSteps =
      run.presentation.title !== entry.run.presentation.title ||
      run.recording.stepIndex > entry.run.recording.stepIndex + 1 ||
      getTotalLength(run.recording.entries) > getTotalLength(entry.run.recording.entries) + 1;
    this.viewer.restoreRun(entry.run);
    sourceStack.pop();
    targetStack.push({
      run,
      hasUnsavedWork: run.modified && (entry.hasUnsavedWork || hasLaterSteps),
    });
    this.revision++;
  }
}
