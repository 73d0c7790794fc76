import { runCommand, expect, test } from "./fixture";

test("playback and stepping match the command", async ({ page, sandbox }) => {
  await page.click("#step");
  await page.keyboard.press("]");
  expect(await sandbox.getFieldValue("objects[1].vy")).toBe(2);
  await page.keyboard.press("[");
  expect(await sandbox.getFieldValue("objects[1].vy")).toBe(1);
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await expect.poll(() => sandbox.getTick()).toBeGreaterThan(450);
  await page.click("#play");
  await sandbox.waitForRender();
  // The state depends only on the tick count, not on frame timing.
  const ticks = String(await sandbox.getTick());
  expect(await sandbox.downloadText()).toBe(
    runCommand(["run", "boulder-shaft", "--ticks", ticks, "--save", "-"]),
  );
  await page.click("#restart");
  await expect(page.locator("#tick")).toHaveText("tick 0");
});

test("stage preview shows values, routine and changed registers", async ({ page, sandbox }) => {
  await sandbox.stepTicks(5);
  await page.click("#step-stage");
  await expect(page.locator("#sentence")).toContainText("velocity (0, 5)");
  await expect(page.locator(".register.changed > button")).toHaveText(["y"]);
  await page.click("#stages >> text=gravity");
  await expect(page.locator("#sentence")).toContainText("carry of 1");
  await expect(page.locator("#routine")).toContainText("&1F34");
  await expect(page.locator("#sum")).toContainText("00000110");
  await expect(page.locator(".register.changed .bits")).toHaveText(["&06 00000110"]);
  expect(await sandbox.getTick()).toBe(5);
  await page.keyboard.press("\\");
  await expect(page.locator("#stages-title")).toHaveText("Inside tick 7, slot 1");
});

test("seeks across 12,000 ticks and branches on an edit", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "bench-cavern");
  await sandbox.stepTicks(37);
  const earlyState = await sandbox.downloadJson();
  await sandbox.stepTicks(12000);
  const lateState = await sandbox.downloadJson();
  await sandbox.seekStep(37);
  expect(await sandbox.downloadJson()).toEqual(earlyState);
  await sandbox.seekStep(12037);
  expect(await sandbox.downloadJson()).toEqual(lateState);

  await sandbox.seekStep(300);
  await sandbox.setFieldValue("objects[1].vx", "&30");
  await expect(page.locator("#timeline")).toHaveAttribute("max", "301");
  await sandbox.stepTicks(400);
  const run = await sandbox.downloadText("#save-run");
  expect(JSON.parse(run).steps).toEqual([
    { tick: 300 },
    { set: { "objects[1].vx": "48" } },
    { tick: 400 },
  ]);
  expect(runCommand(["run", "-", "--save", "-"], run)).toBe(await sandbox.downloadText());
});

test("rejects an out-of-range value and preserves later steps", async ({ page, sandbox }) => {
  await sandbox.setFieldValue("objects[1].vx", "300");
  await expect(page.locator("#message")).toContainText("outside the range -128 to 127");
  expect(await sandbox.getFieldValue("objects[1].vx")).toBe(0);
  await expect(page.locator("#timeline")).toHaveAttribute("max", "400");
  await page.click("#message-close");
  await expect(page.locator("#message")).toBeHidden();
});

test("plots a field with its earlier values", async ({ page, sandbox }) => {
  await sandbox.stepTicks(50);
  const capturePlot = () =>
    page.locator("#plot").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await capturePlot();
  await page.click("#groups summary >> text=world");
  await page.getByRole("button", { name: "Plot world.frame" }).click();
  await expect(page.locator("#plot-title")).toHaveText("world.frame over time");
  expect(await capturePlot()).not.toBe(before);
  expect(await sandbox.getFieldValue("world.frame")).toBe(50);
  await sandbox.reloadPage();
  await expect(page.locator("#plot-title")).toHaveText("world.frame over time");
});

test("help lists shortcuts and selects the key layout", async ({ page, sandbox }) => {
  await page.keyboard.press("?");
  await expect(page.locator("#shortcuts")).toContainText("one stage on");
  await page.selectOption("#layout", "original");
  await page.getByRole("button", { name: "Close" }).click();
  await sandbox.openDemo("exile", "jetpack");
  await sandbox.holdKeys(["KeyP", "KeyQ"], 5);
  expect((await sandbox.downloadJson("#save-run")).steps).toEqual([
    { tick: 5, keys: ["left", "up"] },
  ]);
});
