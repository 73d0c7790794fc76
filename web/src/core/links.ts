// Encodes a state in a URL fragment, which browsers never send to a server.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { getErrorMessage } from "./messages";
import { migrateScene } from "./migration";
import { MAX_REPLAY_STEPS } from "./recording";
import type { Json } from "./responses";
import type { Camera } from "./run";
import type { Viewer } from "./viewer";

export const LINK_PREFIX = "#run=";
/** Within these limits a link contains every step, so that the run can be rewound. */
const RUN_LIMITS = { ticks: 20_000, characters: 4000 };

/** The limits on a link's JSON and on its fragment. Browsers reject a much longer URL. */
const MAX_JSON_BYTES = 16 << 20;
const MAX_FRAGMENT_LENGTH = 1_000_000;
const TOO_LONG_MESSAGE = "This run is too long for a link. Use Save run instead.";

/** The JSON in a link. Its keys are fixed, since users have stored links from every release. */
export interface Link {
  scene: Json;
  slot: number;
  camera: Camera;
  overlays: string[];
  ownScreen: boolean;
  /** The remaining keys are absent from links of release 1.0. */
  follow?: boolean;
  stage?: string;
  plot?: string;
  /** The index of the previewed stage of the next tick. */
  within?: number;
}

/**
 * Returns the scene to encode. On a game's data it has only steps, since a state includes that
 * data.
 */
function getLinkScene({ engine, timeline }: Viewer): Json {
  const run = timeline.toScene();
  if (!timeline.usesGameData) {
    const isShort =
      timeline.tick <= RUN_LIMITS.ticks &&
      JSON.stringify(run.steps).length <= RUN_LIMITS.characters;
    return isShort ? run : engine.sendCommand("save-scene");
  }
  if (["screen", "level", "secondary"].some((key) => key in timeline.start))
    throw new Error(
      "This run began from a saved game, whose screen holds the game’s own art, so it cannot go in a link. Use Save instead.",
    );
  if (timeline.stepIndex > MAX_REPLAY_STEPS) throw new Error(TOO_LONG_MESSAGE);
  return run;
}

export function encodeLink(viewer: Viewer): string {
  const { slot, camera, nativeScreen } = viewer;
  const { stage, plot } = viewer.captureRun().presentation;
  const link: Link = {
    scene: getLinkScene(viewer),
    slot,
    camera,
    overlays: [...viewer.overlays],
    ownScreen: nativeScreen,
    follow: viewer.following,
    stage,
    plot,
    within: viewer.preview?.index,
  };
  const json = strToU8(JSON.stringify(link));
  const encoded = deflateSync(json, { level: 9 }).toBase64({
    alphabet: "base64url",
    omitPadding: true,
  });
  if (json.length > MAX_JSON_BYTES || encoded.length > MAX_FRAGMENT_LENGTH)
    throw new Error(TOO_LONG_MESSAGE);
  return LINK_PREFIX + encoded;
}

export function decodeLink(fragment: string): Link {
  try {
    const compressed = Uint8Array.fromBase64(fragment.slice(LINK_PREFIX.length), {
      alphabet: "base64url",
    });
    const json = inflateSync(compressed, { out: new Uint8Array(MAX_JSON_BYTES) });
    const link = JSON.parse(strFromU8(json)) as Link;
    const { x, y, zoom } = link.camera;
    const valid = [x, y, zoom].every(Number.isFinite) && zoom > 0 && Array.isArray(link.overlays);
    if (!valid || !Number.isInteger(link.slot) || link.slot < -1 || link.slot > 31)
      throw new Error("its camera, overlays or slot is invalid");
    return { ...link, scene: migrateScene(link.scene) };
  } catch (error) {
    throw new Error(`This link is corrupt or truncated (${getErrorMessage(error)}).`, {
      cause: error,
    });
  }
}
