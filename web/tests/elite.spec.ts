import { runCommand, expect, requireGameFile, test } from "./fixture";

const createEmptyScene = (overrides: object) =>
  JSON.stringify({
    world: "elite",
    behaviour: false,
    ships: [
      { type: "planet", position: [0, 0, -900000] },
      { type: "sun", position: [900000, 0, 0] },
    ],
    ...overrides,
  });

test("reports why a ship is rejected when the heap is full", async ({ page, sandbox }) => {
  await sandbox.openScene("sky.json", createEmptyScene({}));
  for (let i = 0; i < 5; i++) await page.click("#add-ship");
  await expect(page.locator("#message")).toBeHidden();
  await page.click("#add-ship");
  await expect(page.locator("#message")).toContainText("only 70 are free");
  await expect(page.locator("#slot-rows tr.empty")).toHaveCount(5);
  await page.selectOption("#version", "6502sp");
  await expect(page.locator("#slot-rows tr")).toHaveCount(20);

  expect((await sandbox.downloadJson()).counts).toEqual({ "cobra-mk3-trader": 6 });
});

test("highlights the selected ship and renumbers slots after removal", async ({
  page,
  sandbox,
}) => {
  await sandbox.openScene(
    "sky.json",
    createEmptyScene({ steps: [{ add: { type: "python", position: [0, 0, 700] } }] }),
  );
  await sandbox.stepTicks(1);
  await page.selectOption("#ship-type", "viper");
  await page.click("#add-ship");
  await page.uncheck("#labels");
  const before = await sandbox.captureCanvas();
  await page.click("#memory-map >> text=heap 2");
  await expect(page.locator("#slot-rows .selected")).toContainText("python");
  await expect(page.locator("#memory-map [aria-pressed=true]")).toHaveText(["block 2", "heap 2"]);
  expect(await sandbox.captureCanvas()).not.toBe(before);
  await page.click("#slot-rows >> text=viper");
  await expect(page.locator("#subject")).toHaveText("Slot 3: viper");
  await page.mouse.click(...(await sandbox.getCanvasPoint(0, -40)));
  await expect(page.locator("#subject")).toHaveText("Slot 2: python");

  await page.click("#inspect summary");
  await expect(page.locator("#inspection")).toContainText("lines on screen are marked");
  await expect(page.locator("#inspection")).toContainText("vertices");
  await sandbox.setFieldValue("ships[2].speed", "7");
  expect((await sandbox.downloadJson()).ships[2].speed).toBe(7);

  await page.click("#remove");
  await expect(page.locator("#slot-rows tr").nth(2)).toContainText("viper");
  await expect(page.locator("#events li").first()).toContainText("python");
});

test("shows the working block during a stage preview", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "full-bubble");
  await page.click("#step-stage");
  await expect(page.locator("#blocks")).toContainText("now the same");
  await page.click("#stages button:nth-last-child(2)");
  await expect(page.locator("#blocks")).toContainText("not yet written back");
  expect(await page.locator("#blocks mark").count()).toBeGreaterThan(0);
  await page.click("#step-stage");
  await expect(page.locator("#blocks")).toContainText("now the same");
});

test("keyboard sets speed, roll, pitch and view", async ({ page, sandbox }) => {
  await sandbox.openScene("sky.json", createEmptyScene({}));
  await page.focus("#view");
  for (const key of ["KeyW", "KeyW", "Digit3"]) await page.keyboard.press(key);
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.down(key);
  expect((await sandbox.downloadJson()).player).toMatchObject({
    speed: 4,
    roll: 12,
    pitch: 4,
    view: "left",
  });
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.up(key);
  await page.click("#views >> text=rear");
  expect((await sandbox.downloadJson()).player).toMatchObject({ roll: 0, pitch: 0, view: "rear" });
});

test("starts a flight in a named system", async ({ page, sandbox }) => {
  await page.click("#world-elite");
  await page.fill("#system", "Reidquat");
  await page.click("#launch");
  await expect(page.locator("#message")).toContainText("Riedquat");
  await page.fill("#system", "riedquat");
  await page.click("#arrive");
  await expect(page.locator("#slot-rows tr").nth(1)).toContainText("sun");
  await page.click("#launch");
  await expect(page.locator("#slot-rows tr").nth(1)).toContainText("station");
  expect((await sandbox.downloadJson()).flight.government).toBe("anarchy");
});

test("shows the selected ship's tactics decision", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "hunter-and-trader");
  await sandbox.stepTicks(20);
  const first = await page.locator("#decision").innerText();
  await page.locator("#slot-rows tr").nth(3).click();
  await sandbox.waitForRender();
  const second = await page.locator("#decision").innerText();
  expect(first).toMatch(/^It .*\d+.*\.$/);
  expect(second).toContain("has not had to think");
});

test("records a kill that the command replays identically", async ({ page, sandbox }) => {
  const scene = {
    world: "elite",
    start: { system: "Lave", entry: "arrived" },
    steps: [{ add: { type: "sidewinder", position: [0, 0, 4000] } }],
  };
  await sandbox.openScene("target.json", JSON.stringify(scene));
  await sandbox.stepTicks(1);
  await expect(page.locator("#slot-rows")).toContainText("sidewinder");
  await sandbox.holdKeys(["Space"], 60);
  await sandbox.stepTicks(80);
  await expect(page.locator("#events")).toContainText("sidewinder");
  const state = await sandbox.downloadJson();
  expect(state.player.kills).toBe(1);
  expect(
    JSON.parse(runCommand(["run", "-", "--save", "-"], await sandbox.downloadText("#save-run"))),
  ).toEqual(state);
});

test("loads ship blueprints from the user's game", async ({ page, sandbox }) => {
  const elite = requireGameFile("cassette");
  await sandbox.openScene(
    "sky.json",
    createEmptyScene({ steps: [{ add: { type: "python", position: [0, 0, 700] } }] }),
  );
  const builtIn = await sandbox.captureCanvas();
  await page.setInputFiles("#file", elite);
  await expect(page.locator("#data-source")).toContainText("from your copy");
  expect(await sandbox.captureCanvas()).not.toBe(builtIn);
});
