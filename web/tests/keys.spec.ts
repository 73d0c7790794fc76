import type { Page } from "@playwright/test";
import { expect, test } from "./fixture";

/** Dispatches `key` as another keyboard layout would. */
const dispatchKeyEvent = (page: Page, type: string, key: Omit<KeyboardEventInit, "view">) =>
  page.evaluate(
    ([name, init]) =>
      document.activeElement?.dispatchEvent(new KeyboardEvent(name, { ...init, bubbles: true })),
    [type, key] as const,
  );

test("game keys take priority after a control is clicked @core", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  const grid = page.getByLabel("Tile grid");
  await grid.click();
  await page.keyboard.press("Space");
  await sandbox.stepTicks(1);
  await expect(grid).toBeChecked();
  await page.focus("#speed");
  await page.keyboard.press("ArrowDown");
  await sandbox.stepTicks(1);
  await expect(page.locator("#speed")).toHaveValue("1");
  expect(await sandbox.getRecordedSteps()).toEqual([
    { tick: 1, keys: ["fire"] },
    { tick: 1, keys: ["down"] },
  ]);

  await sandbox.openDemo("elite", "hunter-and-trader");
  await page.click("#add-ship");
  await page.keyboard.press("Space");
  await sandbox.stepTicks(1);
  expect((await sandbox.getRecordedSteps()).slice(1)).toEqual([{ tick: 1, keys: ["fire"] }]);
});

test("control focused by Tab handles its own keys while paused", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  await page.getByLabel("Tile grid").click();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByLabel("Obstruction")).toBeChecked();
});

test("key legends use the browser's layout map", async ({ page, sandbox }) => {
  await page.addInitScript(() => {
    const azerty = new Map([
      ["KeyW", "z"],
      ["KeyQ", "a"],
      ["KeyA", "q"],
      ["Digit2", "é"],
    ]);
    Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => azerty } });
  });
  await sandbox.reloadPage();
  await sandbox.openDemo("exile", "jetpack");
  await expect(page.locator("#pad [name=aim-up]")).toHaveText("Z aim up");
  await expect(page.locator("#pad [name=weapon-1]")).toHaveText("2 pistol");
  await dispatchKeyEvent(page, "keydown", { code: "KeyW", key: "z" });
  await dispatchKeyEvent(page, "keydown", { code: "Digit2", key: "é" });
  await sandbox.stepTicks(1);
  expect(await sandbox.getRecordedSteps()).toEqual([{ tick: 1, keys: ["aim-up", "weapon-1"] }]);
});

test("matches keys by character and accepts AltGr @core", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  await expect(page.locator("#pad [name=aim-up]")).toHaveText("W aim up");
  await dispatchKeyEvent(page, "keydown", { code: "KeyZ", key: "w" });
  await dispatchKeyEvent(page, "keydown", { code: "Minus", key: "]", ctrlKey: true, altKey: true });
  await dispatchKeyEvent(page, "keyup", { code: "KeyZ", key: "w" });
  await dispatchKeyEvent(page, "keydown", { code: "Digit5", key: "]", modifierAltGraph: true });
  expect(await sandbox.getRecordedSteps()).toEqual([{ tick: 1, keys: ["aim-up"] }, { tick: 1 }]);
});

test("shows recorded keys until user input overrides them @core", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  await sandbox.stepTicks(30);
  await expect(page.locator("#recording")).toContainText("Recorded keys: up");
  await expect(page.locator("#pad .recorded")).toHaveText([/up/]);
  await sandbox.holdKeys(["ArrowLeft"], 2);
  await sandbox.stepTicks(3);
  await expect(page.locator("#recording")).toBeHidden();
  expect((await sandbox.getRecordedSteps()).slice(2)).toEqual([
    { tick: 2, keys: ["left"] },
    { tick: 3 },
  ]);
});

test("memory map does not overlap the keypad at 1200 by 680 @core", async ({ page, sandbox }) => {
  await page.setViewportSize({ width: 1200, height: 680 });
  for (const name of ["pirate-ambush", "full-bubble"]) {
    await sandbox.openDemo("elite", name);
    const [map, pad] = [
      await page.locator("#memory").boundingBox(),
      await page.locator("#pad").boundingBox(),
    ];
    expect((map?.y ?? NaN) + (map?.height ?? NaN)).toBeLessThanOrEqual(pad?.y ?? NaN);
  }
});
