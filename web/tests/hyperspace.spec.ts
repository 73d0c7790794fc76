// Elite's chart, hyperspace and equipment.
import type { Page } from "@playwright/test";
import { runCommand, type SandboxDriver, expect, PHONE, test } from "./fixture";

async function launchFlight(page: Page, sandbox: SandboxDriver, version = "cassette") {
  await sandbox.openDemo("elite", "empty-sky");
  await page.selectOption("#version", version);
  await sandbox.waitForRender();
  // Launch starts playback, so it is paused before the next frame.
  await page.evaluate(() => {
    for (const id of ["launch", "play"]) document.getElementById(id)?.click();
  });
  await sandbox.waitForRender();
}

/** Returns the number of chart pixels that have the fuel range's colour. */
const countRangePixels = (page: Page) =>
  page.locator("#chart-view").evaluate((canvas: HTMLCanvasElement) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels?.filter((alpha, i) => i % 4 === 3 && alpha === 0x30).length ?? 0;
  });

/** Returns click options for a system's offset from Lave, where y is at half scale. */
async function getChartClickOptions(page: Page, deltaX: number, deltaY: number) {
  const { width = 0, height = 0 } = (await page.locator("#chart-view").boundingBox()) ?? {};
  const scale = Math.min(width, height) / 46;
  return { position: { x: width / 2 + deltaX * scale, y: height / 2 + (deltaY * scale) / 2 } };
}

test("jumps to a system selected on the chart @core", async ({ page, sandbox }, info) => {
  await launchFlight(page, sandbox, "disc");
  await sandbox.clickAndRender("#show-chart");
  await page.click("#chart-view", await getChartClickOptions(page, -17, 8));
  await expect(page.locator("#chart-text")).toContainText("Riedquat (anarchy) is 6.8 light years");
  await page.click("#chart-view", await getChartClickOptions(page, -9, 1));
  await expect(page.locator("#chart-text")).toContainText("Diso (democracy) is 3.6 light years");
  const before = await countRangePixels(page);
  await page.screenshot({ path: info.outputPath("near.png") });
  await page.click("#close-chart");

  await sandbox.holdKeys(["h"], 1);
  await sandbox.stepTicks(100);
  await expect(page.locator("#course-text")).toContainText("Diso (democracy) is where you are");
  await sandbox.clickAndRender("#show-chart");
  expect(Math.sqrt((await countRangePixels(page)) / before)).toBeCloseTo(34 / 70, 1);
  expect(runCommand(["run", "-", "--save", "-"], await sandbox.downloadText("#save-run"))).toBe(
    await sandbox.downloadText(),
  );
});

test("reports an out-of-range system and starts a flight there", async ({
  page,
  sandbox,
}, info) => {
  await launchFlight(page, sandbox);
  await sandbox.clickAndRender("#show-chart");
  await sandbox.clickAndRender("#whole-galaxy");
  await page.click("#chart-view");
  await expect(page.locator("#chart-text")).toContainText("too far");
  await page.screenshot({ path: info.outputPath("galaxy.png") });
  await sandbox.holdKeys(["h"], 1);
  await expect(page.locator("#events")).toContainText(/fuel|range/);
  const name = await page.inputValue("#system");
  await page.click("#arrive");
  await expect(page.locator("#course-text")).toContainText(new RegExp(`^${name} .* where you are`));
});

test("disabled key reports the missing equipment and offers to fit it", async ({
  page,
  sandbox,
}) => {
  await launchFlight(page, sandbox);
  for (const [key, item] of Object.entries({
    b: "energy bomb",
    c: "docking computer",
    e: "E.C.M",
  })) {
    await page.keyboard.press(key);
    await expect(page.locator("#message-text")).toHaveText(`Your ship has no ${item}.`);
  }
  await expect(page.locator("#pad [name=ecm]")).toHaveClass(/unavailable/);
  await page.click("#message-buttons button");
  await expect(page.locator("#pad [name=ecm]")).not.toHaveClass(/unavailable/);
  await sandbox.stepTicks(1);
  await sandbox.holdKeys(["e"], 1);
  expect((await sandbox.downloadJson()).ecm_ticks).toBeGreaterThan(0);
});

test("equipment checkboxes match the scene's equipment list", async ({ page, sandbox }) => {
  await launchFlight(page, sandbox, "master");
  for (const checkbox of await page.locator("#equipment input").all()) await checkbox.check();
  await expect(page.locator("#equipment :checked")).toHaveCount(9);
  const fitted = await sandbox.downloadJson();
  await page.click("#arrive");
  await page.keyboard.press("Escape");
  const [{ equipment }, restarted] = [
    await sandbox.downloadJson("#save-run"),
    await sandbox.downloadJson(),
  ];
  expect(equipment).toHaveLength(9);
  expect(restarted.player.hold).toEqual(fitted.player.hold);
  expect(restarted.flight).toMatchObject({ lasers: fitted.flight.lasers, escape_pod: true });
});

test("relaunches after the escape pod docks", async ({ page, sandbox }) => {
  await launchFlight(page, sandbox);
  await page.getByLabel("escape pod").first().check();
  await sandbox.holdKeys(["x"], 1);
  await expect(page.locator("#message-buttons button")).toHaveText("Launch again");
  await page.click("#message-buttons button");
  const tick = await sandbox.getTick();
  await expect.poll(() => sandbox.getTick()).toBeGreaterThan(tick + 3);
});

test("rejects a launch in the NES version", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "empty-sky");
  await page.selectOption("#version", "nes");
  await page.click("#launch");
  await expect(page.locator("#message")).toContainText("The NES version has only its bubble");
  expect((await sandbox.downloadJson()).version).toBe("nes");
  await page.click("#message-buttons button");
  await expect(page.locator("#version")).toHaveValue("master");
});

test("hyperspace demos clear and refill the slot table", async ({ page, sandbox }) => {
  const occupied = page.locator("#slot-rows tr:not(.empty)");
  await sandbox.openDemo("elite", "hyperspace");
  expect(await occupied.count()).toBeGreaterThan(2);
  await sandbox.stepTicks(105);
  await expect(page.locator("#events")).toContainText("The bubble is emptied");
  await expect(occupied.nth(1)).toContainText("sun");
  await sandbox.openDemo("elite", "witchspace");
  await sandbox.seekStep(150);
  await expect(occupied.first()).toContainText("thargoid");
});

test.describe("phone", () => {
  test.use(PHONE);
  test("chart is visible and accepts a tap", async ({ page, sandbox }, info) => {
    await launchFlight(page, sandbox);
    await page.tap("#show-chart");
    await sandbox.waitForRender();
    await expect(page.locator("#chart")).toBeInViewport({ ratio: 0.98 });
    await page.tap("#chart-view", await getChartClickOptions(page, -9, 1));
    await expect(page.locator("#chart-text")).toContainText("Diso");
    await page.screenshot({ path: info.outputPath("chart.png") });
  });
});
