// Maps a ship's slot between two steps of a run, using the slot changes that the engine reported.

import type { Engine } from "./engine";

export interface SlotChange {
  /** The first step index at which the change is visible. */
  stepIndex: number;
  slot: number;
  /** If false, the ship was removed and each later one moved down by one slot. */
  added: boolean;
}

/** A ship's slot at one step; -1 if it has none. */
export interface SlotAtStep {
  slot: number;
  stepIndex: number;
}

/** Returns the slot at `targetIndex` of the ship that `origin` identifies, or -1 if it has none. */
export function mapSlot(
  engine: Engine,
  allChanges: SlotChange[],
  origin: SlotAtStep,
  targetIndex: number,
): number {
  const { slot } = origin;
  const backward = targetIndex < origin.stepIndex;
  const changes = allChanges.filter(
    ({ stepIndex }) => stepIndex > origin.stepIndex !== stepIndex > targetIndex,
  );
  if (backward) changes.reverse();
  return changes.length
    ? engine.sendCommand("follow-slot", { slot, changes, backward }).slot
    : slot;
}
