// Sound through Web Audio. The tests replace the audio clock and the frame clock with one that they
// advance, so no result depends on the machine's speed or on its having an audio device.
import type { Page } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { buildDirectory, expect, loadArticle, type SandboxDriver, test } from "./fixture";

const SAMPLE_RATE = 48_000;
const FADE_LENGTH = 240;
const SCENE = { world: "elite", start: "Lave", steps: [{ tick: 5000, keys: ["fire"] }] };

interface ScheduledBuffer {
  /** In samples. */
  startTime: number;
  delay: number;
  samples: number[];
}

declare global {
  var playback: { timeMs: number; contextCount: number; buffers: ScheduledBuffer[] };
}

function mockClocks(sampleRate: number) {
  window.playback = { timeMs: 0, contextCount: 0, buffers: [] };
  const requestFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => requestFrame(() => callback(playback.timeMs));
  window.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      playback.contextCount++;
      Object.defineProperties(this, {
        state: { value: "running" },
        currentTime: { get: () => playback.timeMs / 1000 },
      });
    }
  };
  AudioBufferSourceNode.prototype.start = function (time = 0) {
    playback.buffers.push({
      startTime: Math.round(time * sampleRate),
      delay: time - playback.timeMs / 1000,
      samples: [...(this.buffer?.getChannelData(0) ?? [])],
    });
  };
}

/** Runs a frame after each of `intervalsMs`, and returns the buffers that those schedule. */
const runFrames = (page: Page, intervalsMs = Array<number>(12).fill(30)) =>
  page.evaluate(async (intervals) => {
    for (const interval of [0, ...intervals]) {
      playback.timeMs += interval;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    }
    return playback.buffers.splice(0);
  }, intervalsMs);

const getPeak = (buffers: ScheduledBuffer[]) =>
  Math.max(0, ...buffers.map(({ samples }) => Math.max(...samples)));

async function openFlight(sandbox: SandboxDriver) {
  await sandbox.reloadPage();
  await sandbox.openScene("firing.json", JSON.stringify(SCENE));
  await sandbox.seekStep(0);
}

test.beforeEach(({ page }) => page.addInitScript(mockClocks, SAMPLE_RATE));

test("samples flow after a gesture until muted, and the settings persist @core", async ({
  page,
  sandbox,
}) => {
  await openFlight(sandbox);
  expect(await page.evaluate(() => playback.contextCount)).toBe(0);
  await page.click("#play");
  expect(getPeak(await runFrames(page))).toBeGreaterThan(0.05);
  await page.fill("#volume", "35");
  await page.click("#mute");
  const tick = await sandbox.getTick();
  expect(await runFrames(page)).toEqual([]);
  expect(await sandbox.getTick()).toBeGreaterThan(tick);
  await sandbox.reloadPage();
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("#volume")).toHaveValue("35");
  await page.click("#play");
  expect(await runFrames(page)).toEqual([]);
  await page.click("#mute");
  expect(getPeak(await runFrames(page))).toBeGreaterThan(0.05);
});

test("consecutive buffers sum to the npm package's samples", async ({ page, sandbox }) => {
  await openFlight(sandbox);
  await page.click("#play");
  const buffers = await runFrames(page, [17, 16, 40, 17, 5, 60, 33, 17, 50, 50, 17, 60, 40]);
  const { open } = await import(pathToFileURL(`${buildDirectory}/package/index.js`).href);
  const world = await open(SCENE);
  world.startAudio();
  world.tick(await sandbox.getTick(), ["fire"]);
  const expected: number[] = [...world.readAudio()];
  const mixed = new Float64Array(FADE_LENGTH + expected.length);
  for (const { startTime, samples } of buffers)
    samples.forEach((sample, i) => (mixed[startTime - buffers[0].startTime + i] += sample));
  const errors = expected
    .slice(0, -FADE_LENGTH)
    .map((sample, i) => Math.abs(mixed[FADE_LENGTH + i] * 0x8000 - sample));
  expect(buffers.length).toBeGreaterThan(4);
  expect(Math.max(...expected)).toBeGreaterThan(1000);
  expect(Math.max(...errors)).toBeLessThan(0.1);
});

test("pausing, seeking, other speeds and stalls make no click or backlog", async ({
  page,
  sandbox,
}) => {
  await openFlight(sandbox);
  const silentActions = [
    () => sandbox.stepTicks(20),
    () => sandbox.seekStep(300),
    () => page.selectOption("#speed", "16").then(() => page.click("#play")),
  ];
  const buffers: ScheduledBuffer[] = [];
  for (const action of silentActions) {
    await action();
    expect(await runFrames(page, [60, 60]), String(action)).toEqual([]);
    await page.selectOption("#speed", "1");
    await sandbox.waitForRender();
    if ((await page.textContent("#play")) === "Play") await page.click("#play");
    // A hidden tab has no frames, so its next one comes after a long interval.
    const newBuffers = await runFrames(page, [60, 60, 60_000, 60, 60, 60, 60, 60]);
    expect(newBuffers.length).toBeGreaterThan(3);
    buffers.push(...newBuffers);
  }
  expect(getPeak(buffers)).toBeGreaterThan(0.05);
  for (const { delay, samples } of buffers) {
    expect(delay).toBeGreaterThan(0);
    expect(delay).toBeLessThanOrEqual(0.2);
    expect(Math.abs(samples[0]) + Math.abs(samples.at(-1) ?? NaN)).toBeLessThan(1 / FADE_LENGTH);
  }
});

test("a figure is silent without the sound attribute", async ({ page }, info) => {
  const widget = await loadArticle(
    page,
    info,
    `<beeb-world scene='${JSON.stringify(SCENE)}'></beeb-world>`,
  );
  await widget.locator("#play").click();
  expect(await runFrames(page)).toEqual([]);
  expect(await page.evaluate(() => playback.contextCount)).toBe(0);
  await widget.evaluate((element) => element.setAttribute("sound", ""));
  await expect(widget.locator("#tick")).toHaveText("tick 0");
  await widget.locator("#play").click();
  expect(getPeak(await runFrames(page))).toBeGreaterThan(0.05);
  await widget.evaluate((element) => element.setAttribute("scene", "splash"));
  await expect(widget.locator("#failure")).toContainText("sound needs a whole game");
});
