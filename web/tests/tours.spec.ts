import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { buildDirectory, expect, getManualUrl, PHONE, sandboxUrl, test } from "./fixture";

const SIZES = { laptop: {}, phone: PHONE };
const readMarkdown = (world: string) => readFileSync(`../docs/${world}.md`, "utf8");

for (const [size, options] of Object.entries(SIZES))
  for (const world of ["exile", "elite"])
    test.describe(size, () => {
      test.use(options);
      test(`every widget in the ${world} tour runs without overflow`, async ({ page }, info) => {
        await page.goto(getManualUrl(world));
        const widgets = await page.locator("beeb-world").all();
        expect(widgets.length).toBe(readMarkdown(world).match(/^!\[/gm)?.length);
        for (const [i, widget] of widgets.entries()) {
          await widget.scrollIntoViewIfNeeded();
          const tick = Number(await widget.getAttribute("tick"));
          await widget.locator("#step").click();
          await expect(widget.locator("#tick")).toHaveText(`tick ${tick + 1}`);
          await widget.screenshot({ path: info.outputPath(`${i}.png`) });
        }
        await expect(page.locator("main img:visible")).toHaveCount(0);
        if (size === "phone")
          for (const panel of await page.locator("#tables, #panels").all())
            expect(
              await panel.evaluate((element) => element.scrollHeight - element.clientHeight),
              "a panel that scrolls would capture a swipe",
            ).toBeLessThanOrEqual(0);
        const widths = await page.evaluate(() => [document.body.scrollWidth, innerWidth]);
        expect(widths[0]).toBeLessThanOrEqual(widths[1]);
      });
    });

test("manual links to the sandbox @core", async ({ page }) => {
  await page.goto(getManualUrl("elite"));
  await page.click("nav >> text=Exile");
  await expect(page.locator("beeb-world #tick").first()).toHaveText("tick 0");
  await page.click("nav >> text=Sandbox");
  await expect(page).toHaveURL(sandboxUrl);
});

test("a copy of the sandbox alone opens every figure of both tours", async ({
  page,
  sandbox,
}, info) => {
  copyFileSync(`${buildDirectory}/sandbox.html`, info.outputPath("alone.html"));
  await sandbox.openPage(pathToFileURL(info.outputPath("alone.html")).href);
  for (const world of ["exile", "elite"]) {
    await page.click(`#world-${world}`);
    const tags = readMarkdown(world).match(/<beeb-world[^>]*>/g) ?? [];
    expect(tags.length).toBeGreaterThan(8);
    for (const [index, tag] of tags.entries()) {
      await page.click("#tour");
      if (!index) await page.screenshot({ path: info.outputPath(`${world}.png`) });
      await page.getByRole("button", { name: "Show me" }).nth(index).click();
      await sandbox.waitForRender();
      await expect(page.locator("#caption")).toContainText(/caption="(.*)"/.exec(tag)?.[1] ?? tag);
      expect(await sandbox.getTick()).toBe(Number(/tick="(\d+)/.exec(tag)?.[1] ?? 0));
    }
  }
});

test("contents page lists every page, and search finds a section @core", async ({ page }, info) => {
  await page.goto(getManualUrl("index"));
  await expect(page.locator("#contents li")).toHaveCount(
    readdirSync("../docs").filter((name) => name.endsWith(".md")).length,
  );
  await page.screenshot({ path: info.outputPath("contents.png") });
  await page.goto(getManualUrl("glossary"));
  await page.fill("#query", "FLASK floats");
  await page.press("#query", "Enter");
  await page.locator("#results a", { hasText: "Exile's physics: Why a flask floats" }).click();
  await expect(page.getByRole("heading", { name: "Why a flask floats" })).toBeInViewport();
  await page.goto(`${getManualUrl("index")}?q=${encodeURIComponent("<img(")}`);
  await expect(page.locator("#result-count")).toHaveText("Sections with “<img(”: 0");
});

/** A caption's words, the ticks to run, and what the figure must then show. */
const CAPTION_CLAIMS: Record<string, [caption: string, tickCount: number, expected: RegExp][]> = {
  exile: [
    ["x grows by 60", 1, /&853C/],
    ["Play on to tick 57", 46, /left 0, top 8, right 8/],
    ["They meet at tick 14", 20, /Tick 14: .*hits slot 2/],
  ],
  elite: [
    ["slot 1 at tick 65", 25, /Tick 65: The station takes slot 1/],
    ["The Python goes after tick 30", 11, /Tick 30: The python/],
    ["one every 12 ticks", 78, /Tick 72: .*70/],
    ["Four pirates arrive at tick 5", 5, /Tick 5: .* takes slot 5/],
    ["The countdown to Diso", 30, /Tick 96: .*Diso/],
  ],
};

for (const [world, claims] of Object.entries(CAPTION_CLAIMS))
  test(`figures of the ${world} tour show what their captions say`, async ({ page }) => {
    await page.goto(getManualUrl(world));
    for (const [caption, tickCount, expected] of claims) {
      const widget = page.locator(`beeb-world[caption*="${caption}"]`);
      await widget.scrollIntoViewIfNeeded();
      await widget.locator("#step").evaluate((button: HTMLElement, count) => {
        for (let i = 0; i < count; i++) button.click();
      }, tickCount);
      await expect.soft(widget.locator("#figure")).toContainText(expected);
    }
  });

test("without gravity, the tour's boulder loses 1 from vy in 16 ticks", async ({ page }) => {
  await page.goto(getManualUrl("exile"));
  const widget = page.locator('beeb-world[caption*="1 off vy every 16th tick"]');
  await widget.scrollIntoViewIfNeeded();
  for (let i = 0; i < 5; i++) await widget.locator("#step").click();
  await widget.getByLabel("Gravity", { exact: true }).click();
  await widget.locator("#step").evaluate((button: HTMLElement) => {
    for (let i = 0; i < 16; i++) button.click();
  });
  await expect(widget.locator("#tick")).toHaveText("tick 21");
  await expect(widget.getByRole("textbox")).toHaveValue("4");
});

test("command draws every image in the tours", () => {
  const directory = test.info().outputPath();
  execFileSync("../tools/draw_pictures.py", [`${buildDirectory}/beebworld`, directory]);
  expect(readdirSync(`${directory}/pictures/tour`)).toEqual(readdirSync("../docs/pictures/tour"));
});

test("every link in the tours and the contents resolves", () => {
  const links = ["exile", "elite", "index"].flatMap((world) => [
    ...readFileSync(`${buildDirectory}/manual/${world}.html`, "utf8").matchAll(
      / (?:href|src)="([^"#:]+)"/g,
    ),
  ]);
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter(([, path]) => !existsSync(`${buildDirectory}/manual/${path}`))).toEqual([]);
});
