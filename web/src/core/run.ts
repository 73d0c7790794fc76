// The serialisable state that restores a run, including its view settings.
import type { Recording } from "./recording";
import type { Json } from "./responses";

export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

/** The initial view settings and captions of a scene. */
export interface Presentation {
  title: string;
  caption: string;
  /** A suggested interaction. Only the sandbox shows it. */
  hint?: string;
  /** The name of the demo that the run started from. */
  demo?: string;
  slot?: number;
  /** The name of the field to plot. */
  plot?: string;
  zoom?: number;
  /** If absent, the camera follows `slot`. */
  camera?: Camera;
  overlays?: string[];
  nativeScreen?: boolean;
  /** The name of the stage to explain, whenever it has run for the selected slot. */
  stage?: string;
  /** The initial scene before any change of version, so that changing back is lossless. */
  originalStart?: Json;
  /** Set if a replay ended at step `reached`, before the `requested` one that the run was at. */
  shortenedReplay?: { requested: number; reached: number };
  /** The key of the saved game or state that the run started from. */
  savedState?: string;
  /** The initial zoom is reduced until this many rows of tiles are visible. */
  minVisibleRows?: number;
}

export interface Run {
  recording: Recording;
  presentation: Presentation;
  /** Whether the user has added keys or edits. */
  modified: boolean;
}

/** A change to the run, with the state that undoing it restores. */
export interface UndoableChange {
  /** A branch discards the steps after the current one. */
  kind: "replace" | "branch" | "edit";
  previousRun: Run;
  /** What to tell the user, in place of the default for `kind`. */
  notice?: string;
}

export interface HistoryEntry {
  run: Run;
  /** The run has changes that exist nowhere else, so other entries are evicted first. */
  hasUnsavedWork: boolean;
}
