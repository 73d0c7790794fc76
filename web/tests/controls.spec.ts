// The tools, registers, plot and keys.
import { expect, requireGameFile, test } from "./fixture";

test("events have their own tick when one step runs many", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "station-approach");
  await page.selectOption("#speed", "64");
  await page.click("#play");
  await expect(page.locator("#events")).toContainText("Tick 65: The station takes slot 1");
});

test("a painted tile appears on the game's screen at once", async ({ page, sandbox }, info) => {
  await sandbox.openScene("mine.json", '{"world": "exile", "start": "surface"}');
  await sandbox.stepTicks(40);
  const [imageBefore, stateBefore] = [await sandbox.captureCanvas(), await sandbox.downloadJson()];
  await page.click("#tools >> text=Paint");
  await sandbox.dragMouse([100, -100], [0, 0]);
  await expect(page.locator("#native-screen")).toHaveAttribute("aria-pressed", "true");
  await page.screenshot({ path: info.outputPath("painted.png") });
  const { tiles, view, screen } = await sandbox.downloadJson();
  const changedBounds = await page.evaluate(async (url) => {
    const canvas = document.querySelector("#view") as HTMLCanvasElement;
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const [before, after] = [image, canvas].map((source) => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context?.drawImage(source, 0, 0);
      return new Uint32Array(
        context?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? [],
      );
    });
    const changed = [...after.keys()].filter((i) => after[i] !== before[i]);
    return [changed[0], changed.at(-1) ?? NaN].flatMap((i) => [
      i % canvas.width,
      Math.floor(i / canvas.width),
    ]);
  }, imageBefore);
  const tilePixels = 96;
  const [left, top] = ["x", "y"].map((axis) => (tiles[0][axis] - view[axis] / 256) * tilePixels);
  for (const [i, expected] of [left, top, left + tilePixels, top + tilePixels].entries())
    expect(Math.abs(changedBounds[i] - expected)).toBeLessThan(tilePixels / 4);
  expect(screen).toEqual(stateBefore.screen);
  await page.click("#undo");
  expect(await sandbox.captureCanvas()).toBe(imageBefore);
});

for (const [world, demo] of [
  ["exile", "play"],
  ["elite", "shuffle"],
])
  test(`labels on ${world}'s screen are enlarged when it is scaled down`, async ({
    page,
    sandbox,
  }) => {
    await sandbox.openDemo(world, demo);
    if (world === "exile") await page.check("#overlays [name=names]");
    const largeImage = await sandbox.captureCanvas();
    await page.setViewportSize({ width: 390, height: 720 });
    await expect.poll(() => sandbox.captureCanvas()).not.toBe(largeImage);
  });

test("plot has only the values of the selected object", async ({ page, sandbox }) => {
  const createAddStep = (vx: number) => ({
    add: { type: "boulder", slot: 1, x: 45120, y: 20736, vx },
  });
  const steps = [
    { tick: 9 },
    createAddStep(-9),
    { tick: 3 },
    { remove: 1 },
    createAddStep(2),
    { tick: 4 },
  ];
  await sandbox.openScene("mine.json", JSON.stringify({ world: "exile", behaviour: false, steps }));
  const plot = page.locator("#plot");
  await expect(plot).toHaveAttribute("aria-label", /^A plot of 4 values/);
  await sandbox.seekStep(13);
  await expect(plot).toHaveAttribute("aria-label", "A plot of 3 values, from 1 to 3");
  await sandbox.openDemo("elite", "shuffle");
  await sandbox.stepTicks(41);
  await expect(plot).toHaveAttribute("aria-label", /^A plot of 41 values/);
});

test("clicking a register selects its value @core", async ({ page, sandbox }) => {
  await sandbox.stepTicks(4);
  await sandbox.locateField("objects[1].vy").click();
  await page.keyboard.type("-5");
  await page.keyboard.press("Enter");
  expect(await sandbox.getFieldValue("objects[1].vy")).toBe(-5);
});

test("Delete keeps the player, and right Shift is Shift", async ({ page, sandbox }) => {
  await sandbox.openScene("mine.json", '{"world": "exile", "start": "surface"}');
  await page.focus("#view");
  await page.keyboard.press("Delete");
  await sandbox.holdKeys(["ShiftRight"], 1);
  expect(await sandbox.getRecordedSteps()).toEqual([{ tick: 1, keys: ["shift"] }]);
});

test("hyperspace key resumes from the chart, or says that the flight is paused", async ({
  page,
  sandbox,
}) => {
  await sandbox.openScene("mine.json", '{"world": "elite", "start": "Lave"}');
  await page.focus("#view");
  await page.keyboard.press("h");
  await expect(page.locator("#message")).toContainText("paused");
  await page.click("#show-chart");
  await page.selectOption("#destination", { label: "Diso, 3.6" });
  await page.keyboard.press("h");
  await expect(page.locator("#play")).toHaveText("Pause");
  await expect(page.locator("#chart")).toBeHidden();
});

test("Launch works after a galactic jump", async ({ page, sandbox }) => {
  await sandbox.openScene(
    "mine.json",
    '{"world": "elite", "start": "Lave", "equipment": ["galactic-drive"]}',
  );
  await sandbox.holdKeys(["g"], 1);
  await sandbox.stepTicks(150);
  await expect(page.locator("#galaxy")).toHaveValue("1");
  await page.click("#launch");
  await expect(page.locator("#caption")).toContainText("just launched");
});

test("docking message ends with the next launch", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "docking");
  await sandbox.stepTicks(400);
  await expect(page.locator("#message")).toContainText("You have docked");
  await page.click("#relaunch");
  await sandbox.waitForRender();
  expect(await page.isVisible("#message")).toBe(false);
});

test("code panel keeps its position, has Add and Remove, and names the compare", async ({
  page,
  sandbox,
}, info) => {
  await sandbox.openDemo("elite", "shuffle");
  await page.click("#show-code");
  await page.click("#add-ship");
  await page.click("#remove");
  await expect(page.locator("#source")).toContainText("remove_ship(");
  await page.screenshot({ path: info.outputPath("elite.png") });
  const steps = await sandbox.getRecordedSteps();
  await page.click("#source");
  for (const key of ["Space", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(page.locator("#play")).toHaveText("Play");
  expect(await sandbox.getRecordedSteps()).toEqual(steps);

  await page.click("#code-close");
  await sandbox.openGame(requireGameFile("Exile, enhanced"));
  await sandbox.openDemo("exile", "boulder-shaft");
  await sandbox.stepTicks(3);
  await page.click("#show-code");
  await expect(page.locator("#carry-source")).toContainText(/CPX #.*ADC/);
  await page.click("#instruction-on");
  await page.keyboard.press("Space");
  await expect(page.locator("#instruction-count")).toContainText("2 of");
  await page.screenshot({ path: info.outputPath("exile.png") });
});

test("opens a scene in UTF-16 of either byte order", async ({ page, sandbox }) => {
  const note = "Aé€🚀";
  const bytes = Buffer.from(`\ufeff${JSON.stringify({ world: "elite", note })}`, "utf16le");
  for (const name of ["little.json", "big.json"]) {
    await sandbox.openScene(name, bytes);
    await expect(page.locator("#caption")).toContainText(note);
    bytes.swap16();
  }
});
