// The page's descriptions, explanations and error messages.
import { expect, test } from "./fixture";

test("describes each overlay and force, and why it is inactive", async ({ page, sandbox }) => {
  const locateSwitch = (name: string) => page.locator(`.switch:has([name=${name}])`);
  await expect(page.locator(".switch small")).toHaveText(Array(18).fill(/\w.*\.$/));
  await page.getByLabel("Wind field").check();
  await sandbox.stepTicks(5);
  await expect(locateSwitch("wind")).toContainText("no wind in view");
  await expect(locateSwitch("buoyancy")).toContainText("not in water");
  await sandbox.openDemo("exile", "downdraft");
  await sandbox.stepTicks(18);
  await expect(locateSwitch("wind").locator("em")).toBeEmpty();
  await expect(locateSwitch("tile-wind").locator("em")).toBeEmpty();
});

test("explanation follows the selected slot during a preview", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "splash");
  await sandbox.stepTicks(74);
  await page.click("#step-stage");
  await page.click("#stages >> text=buoyancy");
  await expect(page.locator("#sentence")).toContainText("weight 2");
  await page.click("#slots >> text=boulder");
  await expect(page.locator("#stages-title")).toHaveText("Inside tick 75, slot 1");
  await expect(page.locator("#sentence")).toContainText("weight 6");
  await page.getByLabel("Buoyancy").click();
  await sandbox.stepTicks(1);
  await expect(page.locator("#sentence")).toContainText("switched off");
});

test("selection tracks its ship across a removal in both directions", async ({ page, sandbox }) => {
  const subject = page.locator("#subject");
  await sandbox.openDemo("elite", "shuffle");
  await sandbox.stepTicks(40);
  await expect(subject).toHaveText("Slot 4: cobra-mk3-trader");
  await page.click("#slot-rows >> text=mamba");
  await sandbox.seekStep(10);
  await expect(subject).toHaveText("Slot 4: mamba");
  await page.click("#slot-rows >> text=python");
  await sandbox.seekStep(50);
  await expect(subject).toHaveText("No slot selected");
  await sandbox.seekStep(0);
  await expect(subject).toHaveText("Slot 3: python");
});

test("register accepts hex, binary and decimal, and Escape cancels @core", async ({
  page,
  sandbox,
}) => {
  for (const [inputText, value] of [
    ["&F0", -16],
    ["%11110001", -15],
    ["0x7f", 127],
    ["-3", -3],
  ] as const) {
    await sandbox.setFieldValue("objects[1].vx", inputText);
    expect(await sandbox.getFieldValue("objects[1].vx")).toBe(value);
  }
  await sandbox.locateField("objects[1].vx").fill("99");
  await page.keyboard.press("Escape");
  expect(await sandbox.getFieldValue("objects[1].vx")).toBe(-3);
  await sandbox.openDemo("elite", "shuffle");
  await sandbox.setFieldValue("ships[5].x", "&800010");
  expect(await sandbox.getFieldValue("ships[5].x")).toBe(-16);
});

test("errors omit generated locations, overlap nothing and are dismissed by success", async ({
  page,
  sandbox,
}) => {
  const message = page.locator("#message");
  await sandbox.setFieldValue("objects[1].vx", "300");
  await expect(message).toContainText("vx cannot be “300”");
  const [bounds, caption] = [
    await message.boundingBox(),
    await page.locator("#caption").boundingBox(),
  ];
  expect((bounds?.y ?? NaN) + (bounds?.height ?? NaN)).toBeLessThanOrEqual(caption?.y ?? NaN);
  await sandbox.setFieldValue("objects[1].vx", "30");
  await expect(message).toBeHidden();

  await sandbox.openDemo("elite", "shuffle");
  await page.fill("#system", "Reidquat");
  await page.click("#launch");
  await expect(message).toContainText("Riedquat");
  await expect(message).not.toContainText(/\d:\d|start/);
  await sandbox.openFile(
    "a.json",
    '{"world": "elite", "version": "disc", "data": "0123456789abcdef"}',
  );
  await expect(message).toContainText(/a\.json:1:39: .*Drop your copy of the game/);

  await sandbox.openDemo("exile", "jetpack");
  await sandbox.setFieldValue("objects[0].y", "0");
  await sandbox.stepTicks(1);
  await expect(message).toContainText("The game cannot run without the player.");
  await page.click("#undo");
  await expect(message).toBeHidden();
});

test("adds a ship after docking", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "docking");
  await sandbox.stepTicks(400);
  await expect(page.locator("#message")).toContainText("docked");
  await page.click("#add-ship");
  await expect(page.locator("#slot-rows .selected")).toContainText("cobra");
});

test("drop tool fills the last slot without moving the camera", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "bench-cavern");
  const getCameraStyle = () => page.getAttribute("#overview-frame", "style");
  await page.click("#tools >> text=Drop");
  const before = await getCameraStyle();
  await sandbox.dragMouse([250, 100], [0, 0]);
  await expect(page.locator("#subject")).toHaveText("Slot 0: boulder");
  expect(await getCameraStyle()).toBe(before);
  await sandbox.dragMouse([250, 60], [0, 0]);
  await expect(page.locator("#message")).toContainText("Every slot is taken");
});

test("fast paint stroke has no gaps and is one undo entry", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "empty-cavern");
  await page.click("#tools >> text=Paint");
  await sandbox.dragMouse([-320, -100], [640, 200]);
  const tiles = (await sandbox.getRecordedSteps()).map(
    ({ paint }) => paint as { x: number; y: number },
  );
  const gaps = tiles
    .slice(1)
    .map(({ x, y }, i) => Math.abs(x - tiles[i].x) + Math.abs(y - tiles[i].y));
  expect(gaps).toEqual(Array(Math.max(12, gaps.length)).fill(1));
  await page.click("#undo");
  expect(await sandbox.getRecordedSteps()).toEqual([]);
});

test("sets a ship's vectors from angles in degrees", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "empty-sky");
  await page.click("#add-ship");
  const bearing = page.getByLabel("bearing");
  await expect(bearing).toHaveValue("180");
  await bearing.fill("90");
  await bearing.blur();
  expect((await sandbox.downloadJson()).ships[2]).toMatchObject({
    nose: [24576, 0, 0],
    roof: [0, 24576, 0],
    side: [0, 0, 24576],
  });
  for (const [name, degrees] of [
    ["climb", "30"],
    ["bank", "-45"],
  ]) {
    await page.getByLabel(`${name}°`).fill(degrees);
    await page.getByLabel(`${name}°`).blur();
    await sandbox.waitForRender();
    await expect(page.getByLabel(`${name}°`)).toHaveValue(degrees);
  }
  expect((await sandbox.downloadJson()).ships[2].nose).toEqual([21283, 12288, 0]);
});
