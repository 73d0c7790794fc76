import { expect, PHONE, test } from "./fixture";

const SIZES = {
  laptop: { viewport: { width: 1366, height: 768 } },
  phone: PHONE,
};

for (const [size, options] of Object.entries(SIZES)) {
  test.describe(size, () => {
    test.use(options);
    for (const world of ["exile", "elite"]) {
      test(`runs and explains every ${world} demo without overflow`, async ({
        page,
        sandbox,
      }, info) => {
        await page.click(`#world-${world}`);
        await sandbox.waitForRender();
        const names = await page
          .locator("#demos button")
          .evaluateAll((buttons) => buttons.map((item) => item.getAttribute("name") ?? ""));
        expect(names.length).toBeGreaterThan(8);
        for (const name of names.filter((item) => !item.startsWith("empty"))) {
          await page.click(`#demos [name=${name}]`);
          const first = await sandbox.captureCanvas();
          await sandbox.stepTicks(80);
          expect(await sandbox.captureCanvas(), name).not.toBe(first);
          await page.click("#step-stage");
          await expect(page.locator("#routine")).toContainText("In the original");
          await expect(page.locator("#message")).toBeHidden();
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
            options.viewport.width,
          );
          await page.screenshot({ path: info.outputPath(`${name}.png`) });
        }
      });
    }
  });
}

test("every control has an accessible name", async ({ page, sandbox }) => {
  for (const [world, name] of [
    ["exile", "jetpack"],
    ["elite", "docking"],
  ]) {
    await sandbox.openDemo(world, name);
    const tree = await page.locator("body").ariaSnapshot();
    expect(tree).toContain('slider "Timeline"');
    expect(tree.match(/- (button|textbox|combobox|checkbox|slider)(?! ").*/g)).toBeNull();
  }
});
