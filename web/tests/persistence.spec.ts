// Storage, undo and redo: no user input is lost.
import type { Page } from "@playwright/test";
import {
  expect,
  getManualUrl,
  requireGameFile,
  runCommand,
  SandboxDriver,
  sandboxUrl,
  test,
} from "./fixture";

async function recordFlight(sandbox: SandboxDriver) {
  await sandbox.openDemo("exile", "jetpack");
  await sandbox.holdKeys(["ArrowUp", "ArrowLeft"], 30);
  await sandbox.stepTicks(10);
  return sandbox.downloadText("#save-run");
}

test("reload preserves the run, later steps and the undo stack @core", async ({
  page,
  sandbox,
}) => {
  const run = await recordFlight(sandbox);
  await sandbox.seekStep(25);
  const state = await sandbox.downloadText();
  await sandbox.reloadPage();
  expect(await sandbox.downloadText()).toBe(state);
  await sandbox.seekStep(40);
  expect(await sandbox.downloadText("#save-run")).toBe(run);
  await sandbox.openDemo("elite", "docking");
  await sandbox.reloadPage();
  await expect(page.locator("#caption")).toContainText("Docking");
  while (!(await page.innerText("#caption")).includes("Fly the suit")) {
    await page.click("#undo");
    await sandbox.waitForRender();
  }
  expect(await sandbox.downloadText("#save-run")).toBe(run);
});

test("long run survives a reload and seeks to its start", async ({ sandbox }) => {
  await sandbox.openDemo("exile", "bench-cavern");
  await sandbox.stepTicks(10);
  const earlyState = await sandbox.downloadJson();
  await sandbox.stepTicks(1500);
  const lateState = await sandbox.downloadJson();
  await sandbox.reloadPage();
  expect([await sandbox.getTick(), await sandbox.downloadJson()]).toEqual([1510, lateState]);
  await sandbox.seekStep(10);
  expect(await sandbox.downloadJson()).toEqual(earlyState);
});

test("each tab reloads its own run", async ({ page, sandbox }) => {
  const run = await recordFlight(sandbox);
  const other = await page.context().newPage();
  await other.goto(`${sandboxUrl}#splash`);
  await expect(other.locator("#caption")).toContainText("Why the flask floats");
  await other.reload();
  await page.bringToFront();
  await sandbox.reloadPage();
  expect(await sandbox.downloadText("#save-run")).toBe(run);
});

test("undoes and redoes every replacement of a run @core", async ({ page, sandbox }) => {
  const run = await recordFlight(sandbox);
  await page.click("#world-exile");
  expect(await sandbox.downloadText("#save-run")).toBe(run);
  for (const replace of [
    () => page.click("#demos [name=jetpack]"),
    () => page.click("#world-elite"),
    () => sandbox.openScene("other.json", '{"world": "elite"}'),
    () => page.evaluate(() => (location.hash = "#splash")),
  ]) {
    await replace();
    await expect(page.locator("#message")).toContainText("put aside");
    const other = await sandbox.downloadText();
    await page.click("#message-buttons button");
    expect(await sandbox.downloadText("#save-run")).toBe(run);
    await page.keyboard.press("Control+y");
    expect(await sandbox.downloadText()).toBe(other);
    await page.keyboard.press("Control+z");
  }
});

test("undoes a branch, and clears held keys on seek", async ({ page, sandbox }) => {
  const run = await recordFlight(sandbox);
  await page.focus("#view");
  await page.keyboard.press("ArrowRight");
  await sandbox.seekStep(5);
  await sandbox.stepTicks(1);
  await expect(page.locator("#timeline")).toHaveAttribute("max", "40");
  for (const truncate of [
    () => sandbox.holdKeys(["Space"], 1),
    () => sandbox.setFieldValue("objects[0].vx", "9"),
  ]) {
    await sandbox.seekStep(5);
    await truncate();
    await expect(page.locator("#timeline")).toHaveAttribute("max", "6");
    await page.click("#undo");
    await sandbox.seekStep(40);
    expect(await sandbox.downloadText("#save-run")).toBe(run);
  }
});

test("key release after a seek preserves later steps", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "empty-sky");
  await page.keyboard.down("ArrowLeft");
  await sandbox.stepTicks(9);
  await sandbox.seekStep(3);
  await page.keyboard.up("ArrowLeft");
  await sandbox.waitForRender();
  await expect(page.locator("#timeline")).toHaveAttribute("max", "10");
});

test("opens a saved run at its last step", async ({ sandbox }) => {
  const run = await recordFlight(sandbox);
  await sandbox.openScene("run.json", run);
  await sandbox.holdKeys(["Space"], 1);
  expect(await sandbox.getRecordedSteps()).toEqual([
    ...JSON.parse(run).steps,
    { tick: 1, keys: ["fire"] },
  ]);
});

test("clears the URL fragment when the state changes", async ({ page, sandbox }) => {
  await recordFlight(sandbox);
  await sandbox.seekStep(20);
  expect(await sandbox.copyLink()).toContain("#run=");
  await sandbox.reloadPage();
  await expect(page.locator("#timeline")).toHaveAttribute("max", "40");
  await sandbox.stepTicks(1);
  expect(await page.evaluate(() => location.hash)).toBe("");
});

test("preserves edits that another version rejects", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "heap-full");
  await sandbox.stepTicks(90);
  await page.locator("#slot-rows tr").nth(6).click();
  await page.click("#remove");
  await page.click("#add-ship");
  await sandbox.stepTicks(5);
  const run = await sandbox.downloadText("#save-run");
  const end = Number(await page.getAttribute("#timeline", "max"));
  for (const version of ["master", "nes", "electron", "disc"]) {
    await page.selectOption("#version", version);
    await sandbox.seekStep(end);
    expect(runCommand(["run", "-", "--save", "-"], await sandbox.downloadText("#save-run"))).toBe(
      await sandbox.downloadText(),
    );
  }
  await page.selectOption("#version", "cassette");
  expect(await sandbox.downloadText("#save-run")).toBe(run);
});

for (const name of ["shuffle", "pirate-ambush"])
  test(`${name} preserves its ships across version changes`, async ({ page, sandbox }) => {
    await sandbox.openDemo("elite", name);
    await sandbox.stepTicks(20);
    await page.selectOption("#version", "nes");
    expect((await sandbox.downloadJson()).ships[1].type).toBe("sun");
    await page.selectOption("#version", "cassette");
    const saved = await sandbox.downloadText();
    const getPositions = (ships: { position: number[] }[]) => ships.map(({ position }) => position);
    await sandbox.openScene("mine.json", saved);
    for (const version of ["master", "6502sp"]) {
      await page.selectOption("#version", version);
      const converted = await sandbox.downloadJson();
      expect([converted.version, getPositions(converted.ships)]).toEqual([
        version,
        getPositions(JSON.parse(saved).ships),
      ]);
    }
    await page.selectOption("#version", "cassette");
    expect(await sandbox.downloadText()).toBe(saved);
  });

test("applies a game's data to the run and stores the file until Forget @core", async ({
  page,
  sandbox,
}) => {
  const [cassette, master] = [requireGameFile("cassette"), requireGameFile("Master version")];
  await sandbox.openDemo("elite", "shuffle");
  await sandbox.stepTicks(40);
  for (let i = 0; i < 3; i++) await page.click("#add-ship");
  const steps = await sandbox.getRecordedSteps();
  await sandbox.openGame(master);
  await expect(page.locator("#message-buttons button")).toHaveText("Change to BBC Master");
  await sandbox.openGame(cassette);
  const source = page.locator("#data-source");
  await expect(source).toContainText("from your copy of Elite (BBC Micro cassette version)");
  expect(await sandbox.getRecordedSteps()).toEqual(steps);
  const state = await sandbox.downloadText();
  await sandbox.waitForStoredFiles(2);
  await sandbox.reloadPage();
  expect(await sandbox.downloadText()).toBe(state);
  await sandbox.clearStorage();
  await page.click("#message-buttons button >> text=Bring them back");
  await sandbox.waitForStoredFiles(2);
  expect(await sandbox.downloadText()).toBe(state);
  await sandbox.clearStorage();
  await sandbox.reloadPage();
  await sandbox.openDemo("elite", "shuffle");
  await expect(source).toContainText("Built-in data");
});

test("Forget clears browser storage @core", async ({ page, sandbox }) => {
  await recordFlight(sandbox);
  await sandbox.reloadPage();
  const countStoredItems = () => page.evaluate(() => localStorage.length + sessionStorage.length);
  expect(await countStoredItems()).toBeGreaterThan(0);
  await sandbox.clearStorage();
  await sandbox.reloadPage();
  expect(await countStoredItems()).toBe(0);
  await expect(page.locator("#caption")).toContainText("Gravity is a carry");
  await expect(page.locator("#undo")).toBeDisabled();
});

test("reports unavailable storage and a corrupt stored run", async ({ page, sandbox }) => {
  await page.evaluate(() => sessionStorage.setItem("beebworld-run", '{"recording": 7}'));
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await sandbox.reloadPage();
  await expect(page.locator("#message")).toContainText("could not be opened");
  await recordFlight(sandbox);
  await expect(page.locator("#message")).toContainText("will not keep your run");
});

test("resets the tool when the scene changes", async ({ page, sandbox }) => {
  await page.click("#tools >> text=Water");
  await sandbox.openDemo("exile", "play");
  await page.mouse.click(...(await sandbox.getCanvasPoint(0, -90)));
  expect(await sandbox.getRecordedSteps()).toEqual([]);
});

/** Opens the sandbox in a new tab, once that tab's storage has a run at each of `stepIndices`. */
async function openTab(page: Page, ...stepIndices: number[]) {
  const tab = new SandboxDriver(await page.context().newPage());
  await tab.page.goto(getManualUrl("glossary"));
  const listStoredStepIndices = () =>
    tab.page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("beebworld-run@"))
        .map(([, run]) => JSON.parse(run).recording.stepIndex),
    );
  await expect.poll(listStoredStepIndices).toEqual(expect.arrayContaining(stepIndices));
  await tab.openPage();
  return tab;
}

/** Disables the periodic save, so that a test shows that each change is stored without it. */
async function disableIntervals(sandbox: SandboxDriver) {
  await sandbox.page.context().addInitScript("window.setInterval = () => 0");
  await sandbox.reloadPage();
}

test("a closed tab's run survives work in a second tab", async ({ page, sandbox }) => {
  await disableIntervals(sandbox);
  const run = await recordFlight(sandbox);
  const second = await openTab(page, 40);
  expect(await second.downloadText("#save-run")).toBe(run);
  await sandbox.holdKeys(["Space"], 1);
  const laterRun = await sandbox.downloadText("#save-run");
  expect(laterRun).not.toBe(run);
  await page.goto("about:blank");
  await second.openDemo("exile", "splash");
  await second.setFieldValue("objects[2].vx", "9");
  await second.page.goto("about:blank");
  const third = await openTab(page, 41, 1);
  await expect(third.page.locator("#caption")).toContainText("Why the flask floats");
  await third.page.click("#other-tab-list >> text=Fly the suit");
  expect(await third.downloadText("#save-run")).toBe(laterRun);
});

test("an open tab lists a run that another tab stores later", async ({ page, sandbox }) => {
  await disableIntervals(sandbox);
  const second = await openTab(page);
  const run = await recordFlight(sandbox);
  await second.page.click("#other-tab-list >> text=Fly the suit, step 40");
  expect(await second.downloadText("#save-run")).toBe(run);
  // The second tab has removed the first's values, and the first must store them again.
  await second.holdKeys(["Space"], 1);
  await openTab(page, 40, 41);
});

test("undo reports a change of scene, and redo survives a reload", async ({ page, sandbox }) => {
  await sandbox.openScene("mine.json", '{"world": "exile", "start": "surface"}');
  await sandbox.holdKeys(["ArrowUp"], 5);
  const run = await sandbox.downloadText("#save-run");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#message")).toContainText(
    "Undo has gone back to “Gravity is a carry”",
  );
  await sandbox.reloadPage();
  await page.click("#redo");
  expect(await sandbox.downloadText("#save-run")).toBe(run);
});

test("key layout and equipment persist, and speed is reset for a flight", async ({
  page,
  sandbox,
}) => {
  await sandbox.openDemo("elite", "empty-sky");
  await page.check("#equipment [name=ecm]");
  await page.click("#help");
  await page.selectOption("#layout", "original");
  await sandbox.reloadPage();
  await expect(page.locator("#layout")).toHaveValue("original");
  await sandbox.openDemo("elite", "docking");
  await page.selectOption("#speed", "16");
  await page.click("#launch");
  await expect(page.locator("#speed")).toHaveValue("1");
  await expect(page.locator("#equipment [name=ecm]")).toBeChecked();
});
