// The guided demos. Most are built-in scenes, which `beebworld run` takes by the same name.
import type { Engine } from "./engine";
import { findSceneError, readRecording } from "./recording";
import type { Json, World } from "./responses";
import type { Presentation, Run } from "./run";
import type { Viewer } from "./viewer";

interface Demo extends Presentation {
  demo: string;
  scene?: Json;
}

export const DEMOS: Record<World, Demo[]> = {
  exile: [
    {
      demo: "boulder-shaft",
      title: "Gravity is a carry",
      stage: "gravity",
      overlays: ["trails", "velocity", "names", "dim"],
      caption:
        "There is no constant for gravity. The add that updates vy begins with the carry flag set, so it comes out one too high. Watch vy climb by 1 a tick, lose 1 to inertia every 16th, and stop at &40.",
    },
    {
      demo: "splash",
      title: "Why the flask floats",
      slot: 2,
      stage: "buoyancy",
      overlays: ["trails", "water", "names", "dim"],
      caption:
        "Gravity adds 1 a tick to everything. Water takes some back for each quarter of an object that is under, and the lighter the object the more: up to 4 for the flask, and nothing for the boulder.",
    },
    {
      demo: "downdraft",
      title: "Wind against weight",
      stage: "tile wind",
      overlays: ["trails", "wind", "names", "dim"],
      caption:
        "A grenade and a boulder are thrown up at the same speed. Wind pulls velocity towards its own, and each step of weight halves the pull, so the light grenade is turned back first.",
    },
    {
      demo: "grenade",
      title: "Bouncing",
      stage: "bounce",
      zoom: 96,
      overlays: ["trails", "obstruction", "edges", "velocity", "dim"],
      caption:
        "The engine has no surfaces. It counts how much of each of the four edges is in rock, makes an angle of the differences, and reflects the velocity about that, losing speed.",
    },
    {
      demo: "surface-gale",
      title: "The surface gale",
      stage: "surface wind",
      plot: "vx",
      zoom: 32,
      overlays: ["trails", "wind", "names", "dim"],
      caption:
        "The world has no walls. Above ground a wind blows back towards the middle, harder the further you stray, and takes light things first.",
    },
    {
      demo: "bench-cavern",
      title: "A pile-up",
      stage: "bump",
      overlays: ["boxes", "velocity", "dim"],
      caption: "Fifteen objects, and one slot to spare: this is all that Exile ever simulates.",
      hint: "Drag one to throw it, or switch a force off in mid-flight.",
    },
    {
      demo: "jetpack",
      title: "Fly the suit",
      stage: "keys",
      overlays: [],
      caption: "Keys only choose the accelerations that go into the same tick.",
      hint: "Fly about, take a grenade from a pocket (retrieve), arm it (fire), throw it, and get clear.",
    },
    {
      demo: "adventure",
      title: "Play the adventure",
      stage: "keys",
      overlays: [],
      caption:
        "Your ship cannot leave without its destinator. Find it, and carry it into the cabin.",
      hint: "Touch a switch to work it. Pick up a key, then fire the remote control at the door of its colour. The stone door opens for a boulder between the two columns.",
    },
    {
      demo: "play",
      title: "Play Exile",
      stage: "keys",
      nativeScreen: true,
      overlays: [],
      caption: "The game’s own screen, at its own pace.",
      hint: "With your copy dropped on the page this is the real game from its start. Pause, rewind and the overlays all still work.",
    },
    {
      demo: "empty-cavern",
      title: "An empty cavern",
      camera: { x: 34800, y: 23936, zoom: 64 },
      minVisibleRows: 6.5,
      caption: "Nothing is here yet.",
      hint: "Drop objects in, paint tiles round them, or bring the water up.",
      scene: { world: "exile", behaviour: false },
    },
  ],
  elite: [
    {
      demo: "heap-full",
      title: "The missing sixth Cobra",
      slot: 2,
      stage: "advance",
      caption:
        "Blocks grow up from the bottom of memory and line heaps grow down from the top. Each Cobra takes a piece of both, and the gap runs out while slots are still free.",
    },
    {
      demo: "shuffle",
      title: "Closing a gap",
      slot: 5,
      stage: "advance",
      caption:
        "The tables never have a hole. When a ship goes, every later one moves down a slot, its heap slides up, and missiles are told their target’s new number.",
    },
    {
      demo: "station-approach",
      title: "The sun or the station",
      slot: 1,
      caption:
        "They share slot 1, so you never see both. Every 32 ticks the game checks how near the station’s place is, and inside the safe zone the sun gives way.",
    },
    {
      demo: "full-bubble",
      title: "A full bubble",
      stage: "advance",
      slot: 2,
      caption:
        "The second processor has room for 20. You never move: when you roll, pitch or fly on, everything else is moved the other way.",
    },
    {
      demo: "pirate-ambush",
      title: "A pirate ambush",
      slot: 2,
      caption: "Each ship thinks once in eight ticks.",
      hint: "Choose one to read what it has decided and why, or take the controls and fight back.",
    },
    {
      demo: "hunter-and-trader",
      title: "Hunter beside trader",
      slot: 2,
      caption:
        "Two Cobras with one blueprint. What tells them apart is the ai byte in each block: without its top bit the trader never thinks, and just flies on.",
    },
    {
      demo: "sun-skimming",
      title: "Skimming the sun",
      slot: 1,
      caption:
        "Cabin heat comes from the sun’s distance. Near enough and the scoops take in fuel; nearer still is death. Watch the CT and FU dials.",
    },
    {
      demo: "docking",
      title: "Docking",
      slot: 1,
      caption:
        "The Master’s docking computer flies you by the same tactics as any ship. Touching the station is a check of your heading, your place and your roll against its slot.",
    },
    {
      demo: "hyperspace",
      title: "A jump",
      slot: -1,
      stage: "countdown",
      caption:
        "Nothing travels. When the countdown ends the slot table is wiped, and a new planet and sun are placed from the next system’s six bytes of seed.",
      hint: "Then choose another system on the chart.",
    },
    {
      demo: "witchspace",
      title: "Witchspace",
      slot: -1,
      stage: "countdown",
      caption:
        "A jump that goes wrong empties the bubble as usual, but adds no planet and no sun, only Thargoids. So here a ship has slot 0.",
      hint: "Fight, or choose a system on the chart and jump out.",
    },
    {
      demo: "empty-sky",
      title: "An empty sky",
      caption: "Only the planet and the sun.",
      hint: "Add ships until this version refuses one.",
      scene: {
        world: "elite",
        behaviour: false,
        ships: [
          { type: "planet", position: [-30000, 12000, 140000] },
          { type: "sun", position: [150000, 60000, 400000] },
        ],
      },
    },
  ],
};

/** Returns the name of the most complete starting scene that the loaded files can open. */
function choosePlayScene(engine: Engine): string {
  const scenes = engine.sendCommand("list-scenes");
  const canOpen = (name: string): boolean => !findSceneError(engine, scenes[name] ?? "{}");
  return ["as-booted", "new-game"].find(canOpen) ?? "adventure";
}

/** Returns a run of the demo or built-in scene `name`, or undefined if there is none. */
export function createDemoRun({ engine }: Viewer, name: string): Run | undefined {
  const fallback: Demo = { demo: name, title: name, caption: "One of the built-in scenes." };
  const { scene, ...presentation } =
    [...DEMOS.exile, ...DEMOS.elite].find(({ demo }) => demo === name) ?? fallback;
  const sceneName = name === "play" ? choosePlayScene(engine) : name;
  const source = scene
    ? JSON.stringify(scene)
    : new Map(Object.entries(engine.sendCommand("list-scenes"))).get(sceneName);
  if (source === undefined) return undefined;
  return { recording: readRecording(engine, source), presentation, modified: false };
}
