import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./fixture";

test.use(PHONE);

type TouchPoint = [x: number, y: number];

/** Each of `frames` lists every touch point. They start in turn, and all end together. */
async function dispatchTouches(
  page: Page,
  frames: TouchPoint[][],
  beforeRelease?: () => Promise<void>,
) {
  const session = await page.context().newCDPSession(page);
  let count = 0;
  for (const points of frames) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    const type = points.length > count ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    count = points.length;
  }
  await beforeRelease?.();
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function getElementCentre(page: Page, selector: string): Promise<TouchPoint> {
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = (await page.locator(selector).boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

/** Asserts that each of `selectors` is inside the viewport and not covered. */
async function expectUnobscured(page: Page, ...selectors: string[]) {
  for (const selector of selectors) {
    await expect(page.locator(selector), selector).toBeInViewport({ ratio: 0.98 });
    const onTop = await page.locator(selector).evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    expect(onTop, selector).toBe(true);
  }
}

test("viewport, Play, readout and explanation are visible without scrolling", async ({
  page,
  sandbox,
}) => {
  for (const name of ["boulder-shaft", "splash", "jetpack"]) {
    await sandbox.openDemo("exile", name);
    await sandbox.stepTicks(70);
    await expectUnobscured(page, "#view", "#play", "#readout", "#sentence");
  }
});

test("controls are visible together with the viewport", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "shuffle");
  await page.evaluate(() => document.getElementById("subject-section")?.scrollIntoView());
  await expectUnobscured(
    page,
    "#view",
    "#remove",
    "#slot-rows .selected",
    "#memory-map",
    "#add-ship",
  );
  await page.tap("#launch");
  await sandbox.waitForRender();
  await expectUnobscured(page, "#view", "#pad");
  await sandbox.openDemo("exile", "splash");
  await page.getByLabel("Object collisions").tap();
  await expectUnobscured(page, "#view", "#play");
});

test("swipe on the viewport or keypad scrolls without input", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  for (const selector of ["#view", "#pad [name=left]"]) {
    await page.evaluate(() => scrollTo(0, 0));
    const [x, y] = await getElementCentre(page, selector);
    const session = await page.context().newCDPSession(page);
    // Explicit timestamps make this a swipe, and not a hold, regardless of machine load. The last
    // move is after a pause, so that no fling is still scrolling when the next swipe starts.
    const start = Date.now() / 1000;
    const times = [0, 0.02, 0.04, 0.06, 0.08, 1, 2];
    for (const [i, time] of times.entries()) {
      const isLast = i === times.length - 1;
      await session.send("Input.dispatchTouchEvent", {
        type: i === 0 ? "touchStart" : isLast ? "touchEnd" : "touchMove",
        touchPoints: isLast ? [] : [{ x: x + (selector === "#view" ? 130 : 0), y: y - 25 * i }],
        timestamp: start + time,
      });
      await sandbox.waitForRender();
    }
    await expect.poll(() => page.evaluate(() => scrollY), selector).toBeGreaterThan(40);
  }
  await sandbox.stepTicks(1);
  expect(await sandbox.getRecordedSteps()).toEqual([{ tick: 1 }]);
});

test("two touches hold two keys in full screen", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  await page.tap("#full-screen");
  await page.waitForFunction(() => document.fullscreenElement);
  await expectUnobscured(page, "#view", "#pad", "#play");
  const [left, up] = [
    await getElementCentre(page, "#pad [name=left]"),
    await getElementCentre(page, "#pad [name=up]"),
  ];
  await dispatchTouches(page, [[left], [left, up], [left, [up[0], up[1] - 30]]], () =>
    sandbox.stepTicks(3),
  );
  await sandbox.stepTicks(1);
  await page.click("#full-screen"); // a tap so soon after a drag may be taken as stopping a fling
  await page.waitForFunction(() => !document.fullscreenElement);
  expect(await sandbox.getRecordedSteps()).toEqual([
    { tick: 3, keys: ["left", "up"] },
    { tick: 1 },
  ]);
});

test("pinch zooms without editing, with every tool", async ({ page, sandbox }) => {
  const getViewWidth = () =>
    page.locator("#overview-frame").evaluate((frame) => parseFloat(frame.style.width));
  for (const tool of ["Select", "Drop", "Paint", "Water"]) {
    // A tap so soon after a pinch may be taken as stopping a fling.
    await page.click(`#tools >> text=${tool}`);
    const [[x, y], before] = [await sandbox.getCanvasPoint(0, 50), await getViewWidth()];
    // The first touch starts a drag before the second begins.
    await dispatchTouches(page, [
      [[x - 20, y]],
      [[x - 40, y]],
      [
        [x - 40, y],
        [x + 40, y],
      ],
      [
        [x - 60, y],
        [x + 60, y],
      ],
    ]);
    await sandbox.waitForRender();
    expect(await getViewWidth(), tool).toBeLessThan(before * 0.8);
    await expect(page.locator("#timeline")).toHaveAttribute("max", "400");
    await expect(page.locator("#undo")).toBeDisabled();
  }
});

test("touch selects, throws and drops objects", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "downdraft");
  const [x, y] = await sandbox.getCanvasPoint(128, 0);
  await dispatchTouches(page, [[[x, y]], [[x, y + 30]], [[x, y + 60]]]);
  expect(await sandbox.getFieldValue("objects[2].vy")).toBe(30);
  await page.click("#tools >> text=Drop");
  await page.touchscreen.tap(...(await sandbox.getCanvasPoint(-60, 40)));
  await expect(page.locator("#subject")).toHaveText("Slot 3: boulder");
});

test("a message covers no tool, and the empty cavern shows its floor", async ({
  page,
  sandbox,
}, info) => {
  await sandbox.setFieldValue("objects[1].vx", "5");
  await sandbox.openDemo("exile", "empty-cavern");
  await expect(page.locator("#message")).toContainText("put aside");
  await sandbox.waitForRender();
  await expectUnobscured(page, "#message", "#view", "#play", "#tools");
  await page.screenshot({ path: info.outputPath("message.png") });
  await page.tap("#message-close");
  await sandbox.waitForRender();
  await page.screenshot({ path: info.outputPath("cavern.png") });
  const [top, height] = await page
    .locator("#overview-frame")
    .evaluate(({ style }) => [style.top, style.height].map(parseFloat));
  const floorRow = 96;
  expect(((top + height / 2) * 256) / 100).toBeGreaterThan(floorRow + 0.5);
});
