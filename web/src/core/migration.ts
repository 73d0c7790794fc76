// Converts what releases 1.0 and 1.1 stored in links and in web storage.
import type { RecordingEntry } from "./recording";
import type { Json } from "./responses";
import type { HistoryEntry, Presentation, Run } from "./run";

/** The keys of a stored run in release 1. Its replay cache is not converted. */
interface Release1Run {
  recording: { start: Json; data?: string; entries: RecordingEntry[]; moment: number };
  presentation: Presentation & { ownScreen?: boolean; origin?: Json };
  touched: boolean;
}

/** The keys of a stored undo entry in release 1. */
interface Release1HistoryEntry {
  run: Release1Run;
  precious: boolean;
}

export type StoredRun = Run | Release1Run;
export type StoredHistoryEntry = HistoryEntry | Release1HistoryEntry;

/** The page now always stores a scene's `format`, so one that lacks it is from release 1. */
export const migrateScene = (scene: Json): Json => ({ format: 1, ...scene });

export function migrateRun(run: StoredRun): Run {
  if (!("touched" in run)) return run;
  const { start, data, entries, moment: stepIndex } = run.recording;
  const { ownScreen: nativeScreen, origin, ...presentation } = run.presentation;
  return {
    recording: { start: migrateScene(start), data, entries, stepIndex },
    presentation: { ...presentation, nativeScreen, originalStart: origin && migrateScene(origin) },
    modified: run.touched,
  };
}

export const migrateHistoryEntry = (entry: StoredHistoryEntry): HistoryEntry =>
  "precious" in entry ? { run: migrateRun(entry.run), hasUnsavedWork: entry.precious } : entry;
