import { expect, test } from "./fixture";

const scene = { world: "exile", start: "surface" };

test.beforeEach(async ({ sandbox }) => {
  await sandbox.openScene("start.json", JSON.stringify(scene));
});

test("the level is hidden until an overlay or a search requests it", async ({ page, sandbox }) => {
  await expect(page.locator("#level-layers :checked")).toHaveCount(0);
  await expect(page.locator("#level-summary")).toBeEmpty();
  await expect(page.locator("#inventory")).toContainText("inactive grenade, inactive grenade");
  await expect(page.locator("#inventory")).not.toContainText("key");

  await page.fill("#level-search", "Red_Key");
  await expect(page.locator("#level-summary")).toHaveText("None is in the level now.");
  await page.fill("#level-search", "cyan key");
  await expect(page.locator("#level-targets button")).toHaveText(/^cyan key at \(42, \d+\)$/);
  await page.press("#level-search", "Enter");
  await expect(page.locator("#level-markers circle")).toHaveCount(1);

  const getPixels = () =>
    page.locator("#view").evaluate((view: HTMLCanvasElement) => view.toDataURL());
  await sandbox.waitForRender();
  const pixelsWithout = await getPixels();
  await page.check("#level-layers [name=items]");
  await sandbox.waitForRender();
  expect(await getPixels()).not.toBe(pixelsWithout);
});

test("a click on a door shows its key and its switches", async ({ page, sandbox }) => {
  await page.fill("#level-search", "door");
  await page.getByRole("button", { name: /^door at \(215,/ }).click();
  await page.fill("#level-search", "");
  await expect(page.locator("#level-summary")).toBeEmpty();

  await page.click("#view");
  await expect(page.locator("#level-summary")).toContainText("closed, locked");
  await expect(page.locator("#level-summary")).toContainText("Its key is the cyan-key");
  await expect(page.locator("#level-targets button")).toHaveText([
    "switch at (214, 111)",
    /^cyan key at/,
  ]);
  await expect(page.locator("#level-markers line")).toHaveCount(2);
  for (const layer of ["doors", "wiring", "items", "legend"])
    await page.check(`#level-layers [name=${layer}]`);
  await sandbox.waitForRender();
  await page.screenshot({ path: test.info().outputPath("level.png") });
});
