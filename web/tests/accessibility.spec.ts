// Use by keyboard alone, and axe-core's WCAG 2.1 rules.
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, getManualUrl, PHONE, SandboxDriver, test } from "./fixture";

async function expectNoViolations(page: Page) {
  await new SandboxDriver(page).waitForRender();
  const { violations, passes } = await new AxeBuilder({ page })
    .setLegacyMode()
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .analyze();
  expect(passes.length).toBeGreaterThan(5);
  expect
    .soft(
      violations.map(
        ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target.join()).join("; ")}`,
      ),
    )
    .toEqual([]);
}

/** Presses `key` until an element that matches `selector` has the focus. */
async function tabTo(page: Page, selector: string, key = "Tab") {
  for (let i = 0; i < 150 && !(await page.locator(`${selector}:focus`).count()); i++)
    await page.keyboard.press(key);
  await expect(page.locator(`${selector}:focus`)).toHaveCount(1);
}

for (const world of ["exile", "elite"])
  test(`Tab reaches every figure of the ${world} tour, which has no violations`, async ({
    page,
  }) => {
    await page.goto(getManualUrl(world));
    for (const widget of await page.locator("beeb-world").all()) {
      for (
        let i = 0;
        i < 60 && !(await widget.evaluate((element) => element === document.activeElement));
        i++
      )
        await page.keyboard.press("Tab");
      await expect(widget.locator("#view")).toBeFocused();
    }
    const view = page.locator("beeb-world #view").last();
    const label = (await view.getAttribute("aria-label")) ?? "";
    await page.keyboard.press("ArrowRight");
    await expect(view).not.toHaveAttribute("aria-label", label);
    await expectNoViolations(page);
  });

test("contents and reference pages have no violations", async ({ page }) => {
  for (const pageName of ["index", "figures"]) {
    await page.goto(getManualUrl(pageName));
    await expectNoViolations(page);
  }
});

test("sandbox has no violations", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "jetpack");
  await page.click("#step-stage");
  await expectNoViolations(page);
  await sandbox.openDemo("elite", "pirate-ambush");
  await sandbox.stepTicks(9);
  await expectNoViolations(page);
  await page.click("#show-chart");
  await page.click("#show-code");
  await expectNoViolations(page);
  await page.click("#code-close");
  await page.click("#tour");
  await expectNoViolations(page);
});

test("keyboard alone opens a demo, drops an object and edits it", async ({ page, sandbox }) => {
  for (const selector of ["#demos [name=empty-cavern]", '#tools :text("Drop")', "#apply-tool"]) {
    await tabTo(page, selector);
    await page.keyboard.press("Enter");
    await sandbox.waitForRender();
  }
  await tabTo(page, '[aria-label="objects[1].vx"]');
  await page.keyboard.type("9\n");
  expect((await sandbox.downloadJson()).objects).toMatchObject([{ type: "boulder", vx: 9 }]);
});

for (const [size, options] of Object.entries({ laptop: {}, phone: PHONE }))
  test.describe(size, () => {
    test.use(options);
    test("edition, level, search and sound controls fit, and have no violations", async ({
      page,
      sandbox,
    }, info) => {
      await sandbox.openScene("surface.json", '{"world": "exile", "start": "surface"}');
      await sandbox.stepTicks(30);
      await page.fill("#level-search", "key");
      await page.fill("#search-goal", "collect=boster");
      await page.click("#search-submit");
      await expect(page.locator("#search-status")).toContainText("booster");
      await page.click("#mute");
      for (const id of [
        "edition-section",
        "search-section",
        "level-section",
        "inventory-section",
        "sound",
      ]) {
        await page.locator(`#${id}`).scrollIntoViewIfNeeded();
        await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.98 });
        await page.screenshot({ path: info.outputPath(`${id}.png`) });
      }
      const widths = await page.evaluate(() => [document.documentElement.scrollWidth, innerWidth]);
      expect(widths).toEqual(Array(2).fill(page.viewportSize()?.width));
      await expectNoViolations(page);
      await page.click("#help");
      await page.click("#help-panel summary");
      await expect(page.locator("#gamepad-keys")).toContainText("next weapon");
      await page.screenshot({ path: info.outputPath("help.png") });
      await expectNoViolations(page);
    });
  });
