// Formats errors and names for the page. Hints are chosen by an error's code, never by its text.
import { EngineError } from "./engine";
import type { Json } from "./responses";

export const VERSION_TITLES: Record<string, string> = {
  cassette: "BBC Micro cassette",
  disc: "BBC Micro disc",
  electron: "Acorn Electron",
  master: "BBC Master",
  "6502sp": "6502 Second Processor",
  nes: "NES",
};

/** The codes of the errors that adding a game's file may resolve. */
export const MISSING_GAME_CODES = ["game_required", "game_mismatch", "game_incomplete"];

const HINTS: Record<string, string> = {
  game_required: "Drop your copy of the game on the page, or press Open.",
  game_mismatch: "Press Forget, then drop that copy of the game on the page.",
  game_incomplete: "Drop the game’s complete disc or tape on the page, or press Open.",
  edition_required: "Press a button to open it in that version.",
};

/** These replace causes whose advice is to edit JSON, when it was the page that generated it. */
const REPLACEMENT_REASONS: Record<string, string> = {
  no_player: "the game cannot run without the player",
};

export const getErrorMessage = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const capitalise = (text: string): string =>
  text.replace(/^./, (letter) => letter.toUpperCase());

const addFullStop = (text: string): string => text.replace(/[^.?]$/, "$&.");

export const formatSentence = (text: string): string => addFullStop(capitalise(text));

/** Returns the cause of `error` and a hint. Only an error in the user's file has its location. */
export function describeError(error: unknown): string {
  if (!(error instanceof EngineError)) return getErrorMessage(error);
  const { code, message, path, reason } = error.details;
  // An error that is located in the page's request to the engine is not in the file.
  const text =
    error.fileName && path !== "request"
      ? addFullStop(path ? message : `${error.fileName}: ${message}`)
      : formatSentence(REPLACEMENT_REASONS[code] ?? reason);
  return `${text} ${HINTS[code] ?? ""}`.trim();
}

/** Returns "Exile", or a title such as "Elite (BBC Master version)", for a scene. */
export function getGameTitle({ world, version }: Json): string {
  if (String(world).toLowerCase() === "exile") return "Exile";
  const name = typeof version === "string" ? version.toLowerCase() : "cassette";
  return `Elite (${VERSION_TITLES[name] ?? name} version)`;
}
