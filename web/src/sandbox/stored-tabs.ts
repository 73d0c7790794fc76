// The sessions that tabs have stored. A new tab resumes the latest, and lists the others' work.
import {
  migrateHistoryEntry,
  migrateRun,
  type StoredHistoryEntry,
  type StoredRun,
} from "../core/migration";
import type { HistoryEntry, Run } from "../core/run";
import type { Viewer } from "../core/viewer";
import { createElement, getElement } from "../dom";
import { listOtherTabs, readTabValue, removeTabValues } from "./storage";
import type { UndoHistory } from "./undo-history";

interface StoredSession {
  run?: Run;
  undoStack: HistoryEntry[];
  redoStack: HistoryEntry[];
}

function readSession(tabId?: string): StoredSession {
  const run = readTabValue("run", tabId) as StoredRun | null;
  const readStack = (key: "undo" | "redo"): HistoryEntry[] =>
    (readTabValue(key, tabId) as StoredHistoryEntry[] | null)?.map(migrateHistoryEntry) ?? [];
  return {
    run: run ? migrateRun(run) : undefined,
    undoStack: readStack("undo"),
    redoStack: readStack("redo"),
  };
}

/** Returns this tab's session before its reload, or else the latest. The caller must store it. */
export function takeStoredSession(): StoredSession {
  const isReload = readTabValue("run") !== null;
  const tabId = isReload ? (readTabValue("tab") as { id: string } | null)?.id : listOtherTabs()[0];
  const session = readSession(isReload ? undefined : tabId);
  if (tabId !== undefined) removeTabValues(tabId);
  return session;
}

/** Returns the runs of `session` that the user has changed, the current one last. */
function listUnsavedRuns({ run, undoStack, redoStack }: StoredSession): Run[] {
  const entries = [...undoStack, ...redoStack].filter(({ hasUnsavedWork }) => hasUnsavedWork);
  return [...entries.map((entry) => entry.run), ...(run?.modified ? [run] : [])];
}

const serialiseSteps = ({ recording }: Run): string =>
  JSON.stringify([recording.start, recording.entries]);

/** Creates a button that moves `runs` to this tab. It opens the last; Undo reaches the rest. */
function createTabButton(
  viewer: Viewer,
  history: UndoHistory,
  tabId: string,
  runs: Run[],
): HTMLElement {
  const [earlierRuns, latestRun] = [runs.slice(0, -1), runs.at(-1) as Run];
  const onclick = viewer.wrapAction(() => {
    viewer.openRun(latestRun);
    const entries = earlierRuns.map((run) => ({ run, hasUnsavedWork: true }));
    history.setStacks([...entries, ...history.undoStack]);
    removeTabValues(tabId);
    showOtherTabs(viewer, history);
  });
  const { presentation, recording } = latestRun;
  return createElement("button", { onclick }, `${presentation.title}, step ${recording.stepIndex}`);
}

/** Returns the unsaved runs of each other tab, except those that this or a later tab has too. */
function findOtherRuns(viewer: Viewer, { undoStack, redoStack }: UndoHistory): Map<string, Run[]> {
  const ownRuns = listUnsavedRuns({ run: viewer.captureRun(), undoStack, redoStack });
  const knownSteps = new Set(ownRuns.map(serialiseSteps));
  const runsByTab = new Map<string, Run[]>();
  try {
    for (const tabId of listOtherTabs()) {
      const runs = listUnsavedRuns(readSession(tabId)).filter(
        (run) => !knownSteps.has(serialiseSteps(run)),
      );
      for (const run of runs) knownSteps.add(serialiseSteps(run));
      runsByTab.set(tabId, runs);
    }
  } catch {
    // Storage is disabled or corrupt, so there is nothing more to list.
  }
  return runsByTab;
}

/** Frees the storage of tabs that have no work of their own. An open one stores its values again. */
export function removeRedundantTabs(viewer: Viewer, history: UndoHistory): void {
  for (const [tabId, runs] of findOtherRuns(viewer, history))
    if (!runs.length) removeTabValues(tabId);
}

/** Lists the other tabs whose work this tab lacks. */
export function showOtherTabs(viewer: Viewer, history: UndoHistory): void {
  const buttons = [...findOtherRuns(viewer, history)].flatMap(([tabId, runs]) =>
    runs.length ? [createTabButton(viewer, history, tabId, runs)] : [],
  );
  getElement("other-tabs").hidden = !buttons.length;
  getElement("other-tab-list").replaceChildren(...buttons);
}
