// Identifies Elite's ships independently of their slots, so that a recorded edit applies to the same
// ship when a replay in another version, or on other data, fills the slots differently.
import type { Engine } from "./engine";
import { parseInteger } from "./fields";
import type { Json } from "./responses";
import type { SlotChange } from "./slot-changes";

export interface ShipId {
  /** The step that added the ship, or 0 for a ship of the initial scene. */
  stepIndex: number;
  /** Its position among the ships that this step added, or its slot in the original scene. */
  ordinal: number;
  type: string;
}

/** The state of a run at one step. */
export interface ShipContext {
  engine: Engine;
  /** Every slot change up to that step. */
  changes: SlotChange[];
  /** The slots of the original scene whose ships this version could not hold, in ascending order. */
  omittedSlots: number[];
  isEditStep(stepIndex: number): boolean;
}

const MISSILE_AI = { active: 0x80, targetsPlayer: 0x40 };

/**
 * Returns `ship` with its target replaced by `convertSlot`, if it is a missile that chases a ship.
 * A negative slot leaves it with no target, as when its target is removed.
 */
export function mapMissileTarget(ship: Json, convertSlot: (slot: number) => number): Json {
  const ai = parseInteger(ship.ai);
  const { active, targetsPlayer } = MISSILE_AI;
  if (!/^missile$/i.test(String(ship.type)) || (ai & (active | targetsPlayer)) !== active)
    return ship;
  const slot = convertSlot((ai - active) >> 1);
  const newAi = slot < 0 ? 0 : active | (slot << 1) | (ai & 1);
  return newAi === ai ? ship : { ...ship, ai: newAi, block: undefined };
}

/** Returns the slot in a scene without `omittedSlots` of the ship in `slot`, or -1 if omitted. */
export const skipOmittedSlots = (omittedSlots: number[], slot: number): number =>
  omittedSlots.includes(slot) ? -1 : slot - omittedSlots.filter((omitted) => omitted < slot).length;

/** Returns `edit` with each slot number replaced by `convertSlot`, which is called in order. */
export function mapEditSlots(edit: Json, convertSlot: (slot: number) => number): Json {
  const { remove, add, set, player } = edit as Record<string, Json | undefined> & {
    remove?: unknown;
  };
  const convertPath = (path: string): string =>
    path.replace(/(?<=^ships\[)\d+/, (slot) => String(convertSlot(Number(slot))));
  if (typeof remove === "number") return { ...edit, remove: convertSlot(remove) };
  if (typeof player?.missile_lock === "number")
    return { ...edit, player: { ...player, missile_lock: convertSlot(player.missile_lock) } };
  if (add) return { ...edit, add: mapMissileTarget(add, convertSlot) };
  if (!set) return edit;
  const assignments = Object.entries(set).map(([path, value]) => [convertPath(path), value]);
  return { ...edit, set: Object.fromEntries(assignments) };
}

const listAdditions = (changes: SlotChange[], stepIndex: number): SlotChange[] =>
  changes.filter((change) => change.added && change.stepIndex === stepIndex);

/** Returns null for an empty slot, or for the planet, sun or station, whose slots are fixed. */
function identifyShip({ engine, changes, omittedSlots }: ShipContext, slot: number): ShipId | null {
  const type = engine.sendCommand("get-values").slots[slot];
  if (!type || /^(planet|sun|station)/.test(type)) return null;
  for (const change of changes.toReversed()) {
    ({ slot } = engine.sendCommand("follow-slot", { slot, changes: [change], backward: true }));
    const { stepIndex } = change;
    if (slot < 0)
      return { stepIndex, ordinal: listAdditions(changes, stepIndex).indexOf(change), type };
  }
  const ordinal = omittedSlots.reduce((total, omitted) => total + Number(omitted <= total), slot);
  return { stepIndex: 0, ordinal, type };
}

/** Returns the slot of the ship `id`, or -1 if it does not exist. */
function findShipSlot(context: ShipContext, { stepIndex, ordinal, type }: ShipId): number {
  const { engine, changes, omittedSlots } = context;
  const addition = listAdditions(changes, stepIndex)[ordinal];
  if (stepIndex ? !addition : omittedSlots.includes(ordinal)) return -1;
  const { slot } = engine.sendCommand("follow-slot", {
    slot: addition?.slot ?? skipOmittedSlots(omittedSlots, ordinal),
    changes: changes.slice(addition ? changes.indexOf(addition) + 1 : 0),
    backward: false,
  });
  // In another replay, the same tick may add an unrelated ship.
  const isSpawned = stepIndex > 0 && !context.isEditStep(stepIndex);
  return isSpawned && engine.sendCommand("get-values").slots[slot] !== type ? -1 : slot;
}

/** Returns the ship in each slot that `edit` names. */
export function identifyEditShips(context: ShipContext, edit: Json): (ShipId | null)[] {
  const ships: (ShipId | null)[] = [];
  mapEditSlots(edit, (slot) => {
    ships.push(identifyShip(context, slot));
    return slot;
  });
  return ships;
}

/** Returns `edit` with the current slots of `ships`. Throws if one does not exist. */
export function retargetEdit(context: ShipContext, edit: Json, ships: (ShipId | null)[]): Json {
  let shipIndex = 0;
  return mapEditSlots(edit, (recordedSlot) => {
    const ship = ships[shipIndex++];
    const slot = ship ? findShipSlot(context, ship) : recordedSlot;
    if (slot < 0)
      throw new Error(`It edits a ${ship?.type ?? "ship"} that this run does not have.`);
    return slot;
  });
}
