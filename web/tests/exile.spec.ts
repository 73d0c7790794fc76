import { runCommand, expect, test } from "./fixture";

test("each overlay changes the image but not the state", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "downdraft");
  await sandbox.stepTicks(30);
  const state = await sandbox.downloadJson();
  for (const checkbox of (
    await page.locator("#overlays label", { hasNotText: "Water" }).all()
  ).reverse()) {
    const before = await sandbox.captureCanvas();
    await checkbox.click();
    expect(await sandbox.captureCanvas(), await checkbox.innerText()).not.toBe(before);
  }
  expect(await sandbox.downloadJson()).toEqual(state);
  await sandbox.openDemo("exile", "splash");
  await sandbox.stepTicks(70);
  const before = await sandbox.captureCanvas();
  await page.getByLabel("Water, depth").click();
  expect(await sandbox.captureCanvas()).not.toBe(before);
});

test("camera pans, zooms and follows", async ({ page, sandbox }) => {
  const capturedImages = new Set([await sandbox.captureCanvas()]);
  const cameraActions = [
    () => sandbox.dragMouse([-150, -100], [90, 40]),
    () => page.keyboard.press("ArrowDown"),
    () => page.click("#zoom-in"),
    () => page.mouse.move(500, 300).then(() => page.mouse.wheel(0, -100)),
    () => page.click("#zoom-all"),
    () => page.click("#minimap", { position: { x: 20, y: 90 } }),
    () => page.keyboard.press("+"),
    () => page.click("#follow"),
    () => page.click("#zoom-out"),
    () =>
      page
        .click("#full-screen")
        .then(() =>
          page.waitForFunction(
            () => (document.querySelector("canvas")?.width ?? 0) > innerWidth - 40,
          ),
        ),
  ];
  for (const cameraAction of cameraActions) {
    await cameraAction();
    const isRepeated = async () => capturedImages.has(await sandbox.captureCanvas());
    await expect.poll(isRepeated, String(cameraAction)).toBe(false);
    capturedImages.add(await sandbox.captureCanvas());
  }
});

test("throws, drops, selects and removes objects", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "grenade");
  await sandbox.dragMouse([0, 0], [-40, 60]);
  expect([
    await sandbox.getFieldValue("objects[1].vx"),
    await sandbox.getFieldValue("objects[1].vy"),
  ]).toEqual([-20, 30]);
  await page.click("#tools >> text=Drop");
  await page.selectOption("#object-type", "piano");
  await sandbox.dragMouse([120, 0], [20, 0]);
  await expect(page.locator("#subject")).toHaveText("Slot 2: piano");
  expect(await sandbox.getFieldValue("objects[2].vx")).toBe(10);
  await page.click("#slots >> text=inactive-grenade");
  await page.keyboard.press("Delete");
  await sandbox.waitForRender();
  await page.keyboard.press("n");
  await expect(page.locator("#subject")).toHaveText("Slot 2: piano");
  expect((await sandbox.downloadJson()).objects).toHaveLength(1);
});

test("painted tile blocks the boulder and is reverted by seeking", async ({ page, sandbox }) => {
  await page.click("#tools >> text=Paint");
  await page.check("#flip-x");
  const before = await sandbox.captureCanvas();
  await sandbox.dragMouse([0, 128], [0, 0]);
  expect(await sandbox.captureCanvas()).not.toBe(before);
  await sandbox.stepTicks(200);
  const { tiles, objects } = await sandbox.downloadJson();
  expect(tiles).toEqual([{ x: 0xb0, y: 0x53, rows: ["9e"] }]);
  expect(objects[0].y >> 8).toBe(0x52);
  await sandbox.seekStep(0);
  await page.click("#follow");
  expect(await sandbox.captureCanvas()).toBe(before);
});

test("water tool sets the waterline", async ({ page, sandbox }) => {
  await page.click("#tools >> text=Water");
  await sandbox.dragMouse([0, 20], [0, 44]);
  const { waterlines } = await sandbox.downloadJson();
  expect(waterlines.slice(0, 3)).toEqual([52736, 57088, 49408]);
  expect(waterlines[3] >> 8).toBe(0x52);
});

test("force switches disable forces and show a notice", async ({ page, sandbox }) => {
  await sandbox.stepTicks(10);
  await page.getByLabel("Gravity", { exact: true }).click();
  await sandbox.stepTicks(4);
  expect(await sandbox.getFieldValue("objects[1].vy")).toBe(10);
  await expect(page.locator("#notice")).toContainText("not the original");
  for (const checkbox of await page.locator("#forces input").all()) {
    await checkbox.click();
    await sandbox.waitForRender();
  }
  expect((await sandbox.downloadJson()).forces_off).toHaveLength(7);
  await sandbox.seekStep(5);
  await expect(page.locator("#notice")).toBeHidden();
});

test("keyboard input moves the player and detonates a grenade", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  await sandbox.stepTicks(24);
  const ground = await sandbox.getFieldValue("objects[0].y");
  await sandbox.holdKeys(["ArrowUp", "ArrowLeft"], 15);
  expect(await sandbox.getFieldValue("objects[0].y")).toBeLessThan(ground - 100);
  for (const key of ["KeyG", "Space", "KeyF"]) {
    await sandbox.holdKeys([key], 2);
    await sandbox.stepTicks(4);
  }
  const slots = page.locator("#slots");
  await expect(slots).toContainText("grenade");
  for (let i = 0; i < 60 && !(await slots.innerText()).includes("explosion"); i++)
    await sandbox.stepTicks(3);
  await expect(slots).toContainText("explosion");
  await expect(slots).not.toContainText("grenade");

  const map = await sandbox.captureCanvas();
  await page.click("#native-screen");
  expect(await sandbox.captureCanvas()).not.toBe(map);
  const run = await sandbox.downloadText("#save-run");
  expect(runCommand(["run", "-", "--save", "-"], run)).toBe(await sandbox.downloadText());
});
