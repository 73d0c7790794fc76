import { readFileSync } from "node:fs";
import { runCommand, buildDirectory, expect, loadArticle, test } from "./fixture";

const ATTRIBUTE_SETS = [
  'scene="splash"',
  'scene="grenade" forces registers plot caption="A caption"',
  'scene="full-bubble" slots memory registers plot caption="A caption"',
];

for (const [width, height] of [
  [360, 400],
  [680, 480],
])
  test(`widget fits ${width} by ${height} @core`, async ({ page, sandbox }, info) => {
    await page.setViewportSize({ width, height });
    for (const [i, attributes] of ATTRIBUTE_SETS.entries()) {
      const widget = await loadArticle(
        page,
        info,
        `<beeb-world ${attributes} tick="74"></beeb-world>`,
      );
      await expect(widget.locator("#tick")).toHaveText("tick 74");
      for (const selector of ["#view", "#play", "#step", "#sentence", "#open"])
        await expect(widget.locator(selector)).toBeInViewport({ ratio: 1 });
      const pageSize = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        document.documentElement.scrollHeight,
      ]);
      expect(pageSize).toEqual([width, height]);
      expect((await widget.locator("#view").boundingBox())?.height).toBeGreaterThan(90);
      await sandbox.waitForRender();
      await page.screenshot({ path: info.outputPath(`${i}.png`) });
    }
  });

test("widgets pause off screen and do not capture the wheel @core", async ({
  page,
  sandbox,
}, info) => {
  const widgets = await loadArticle(
    page,
    info,
    `<beeb-world scene="empty-cavern"></beeb-world>
    <div style="height: 2000px"></div><beeb-world scene="station-approach"></beeb-world>`,
  );
  const getTick = async (n: number) =>
    parseInt((await widgets.nth(n).locator("#tick").innerText()).slice(5));
  await widgets.first().locator("#play").click();
  await expect.poll(() => getTick(0)).toBeGreaterThan(2);
  await expect(widgets.last().locator("#play")).toHaveCount(0);
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
  await widgets.last().scrollIntoViewIfNeeded();
  await widgets.last().locator("#play").click();
  await sandbox.waitForRender();
  const pausedTick = await getTick(0);
  await expect.poll(() => getTick(1)).toBeGreaterThan(10);
  expect(await getTick(0)).toBe(pausedTick);
  await widgets.first().scrollIntoViewIfNeeded();
  await expect.poll(() => getTick(0)).toBeGreaterThan(pausedTick);
  await expect(widgets.first().locator("#view")).toHaveCSS("touch-action", "auto");
});

test("widget link opens the same stage in the sandbox @core", async ({ page, sandbox }, info) => {
  const widget = await loadArticle(
    page,
    info,
    '<beeb-world scene="splash" tick="70"></beeb-world>',
  );
  await widget.locator("#step").click();
  await widget.locator("#step-stage").click();
  await sandbox.waitForRender();
  await expect(widget.locator("#sentence")).toContainText("takes it from");
  const sentence = await widget.locator("#sentence").innerText();
  await page.goto((await widget.locator("#open").getAttribute("href")) ?? "");
  await expect(page.locator("#stages-title")).toHaveText("Inside tick 72, slot 2");
  await expect(page.locator("#sentence")).toHaveText(sentence);
  expect(await sandbox.downloadText()).toBe(
    runCommand(["run", "splash", "--ticks", "71", "--save", "-"]),
  );
});

test("force switch persists across a restart", async ({ page, sandbox }, info) => {
  const widget = await loadArticle(
    page,
    info,
    '<beeb-world scene="boulder-shaft" forces="gravity" registers="vy"></beeb-world>',
  );
  await widget.locator("#step").click();
  await expect(widget.getByRole("textbox")).toHaveValue("1");
  await widget.getByLabel("Gravity", { exact: true }).click();
  await widget.locator("#restart").click();
  await widget.locator("#step").click();
  await expect(widget.locator("#tick")).toHaveText("tick 1");
  await sandbox.waitForRender();
  await expect(widget.getByRole("textbox")).toHaveValue("0");
});

test("loads inline and fetched scenes, and stops after the last step", async ({ page }) => {
  const scene =
    '{"world": "exile", "behaviour": false, "objects": [{"type": "piano", "x": 45120, "y": 20736}], "steps": [{"tick": 5}]}';
  const files: Record<string, string> = {
    "/": `<script src="js/beebworld.js"></script><beeb-world scene='${scene}' caption="<b>1</b>"></beeb-world>
      <beeb-world><script type="application/json">${scene}</script></beeb-world><beeb-world scene="own.json"></beeb-world>`,
    "/js/beebworld.js": readFileSync(`${buildDirectory}/beebworld.js`, "utf8"),
    "/own.json": scene,
  };
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname;
    return route.fulfill({
      body: files[path] ?? "",
      contentType: path === "/" ? "text/html" : "text/javascript",
    });
  });
  await page.goto("http://article.test/");
  for (const widget of await page.locator("beeb-world").all()) {
    await widget.scrollIntoViewIfNeeded();
    await widget.locator("#play").click();
    await expect(widget.locator("#tick")).toHaveText("tick 5");
    await expect(widget.locator("#play")).toHaveText("Play");
    await expect(widget.locator("#open")).toHaveAttribute(
      "href",
      /^http:\/\/article.test\/js\/sandbox.html#run=/,
    );
  }
  await expect(page.locator("figcaption").first()).toHaveText("<b>1</b>");
});

test("shows an attribute error until it is corrected", async ({ page }, info) => {
  const widget = await loadArticle(page, info, "<beeb-world></beeb-world>");
  for (const [attributes, cause] of [
    [{ scene: "splosh" }, "No scene is called “splosh”"],
    [{ scene: "new-game" }, "needs a copy of the game"],
    [{ scene: '{"world": "exile", "objcts": []}' }, "scene:1:20"],
    [{ scene: "splash", overlays: "rain" }, "overlays has no “rain”"],
    [{ overlays: "wind", tick: "soon" }, 'tick="soon"'],
    [{ tick: "3", plot: "height" }, "plot has no “height”"],
    [{ plot: "vx vy" }, "plot has no “vx vy”"],
    [{ plot: "y", stage: "bouyancy" }, "buoyancy"],
    [{ stage: "buoyancy", slot: "9" }, 'slot="9" is empty'],
    [{ slot: "2", memory: "" }, "memory is for the other world"],
  ] as const) {
    await widget.evaluate((element, values) => {
      for (const [name, value] of Object.entries(values)) element.setAttribute(name, value);
    }, attributes);
    await expect(widget.locator("#failure")).toContainText(cause);
  }
  await widget.evaluate((element) => element.removeAttribute("memory"));
  await expect(widget.locator("#plot-title")).toHaveText("objects[2].y over time");
});

test("reports an unknown attribute, and allows global ones", async ({ page }, info) => {
  const widgets = await loadArticle(
    page,
    info,
    `<beeb-world scene="splash" overlay="grid"></beeb-world>
    <beeb-world scene="hyperspace" stage="countdown" id="a" class="b" tabindex="-1" data-c _ngcontent-d></beeb-world>`,
  );
  await expect(widgets.first().locator("#failure")).toContainText("no attribute “overlay”");
  await expect(widgets.last().locator("#tick")).toHaveText("tick 0");
});

test("widget has a width in flex containers @core", async ({ page }, info) => {
  const styles = ["", "width: 400px", "width: 400px; flex-direction: column; align-items: center"];
  const widgets = await loadArticle(
    page,
    info,
    styles
      .map(
        (style) =>
          `<div style="display: flex; ${style}"><beeb-world scene="splash"></beeb-world></div>`,
      )
      .join(""),
  );
  expect(
    await widgets.evaluateAll((elements) => elements.map(({ clientWidth }) => clientWidth)),
  ).toEqual([680, 400, 400]);
});

test("widget keeps its style and runs in another document", async ({ page }, info) => {
  const widget = await loadArticle(
    page,
    info,
    '<iframe width="700" height="500"></iframe><beeb-world scene="splash"></beeb-world>',
  );
  await expect(widget.locator("#tick")).toHaveText("tick 0");
  await widget.evaluate((element) =>
    document.querySelector("iframe")?.contentDocument?.body.append(element),
  );
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("#figure")).toHaveCSS("display", "flex");
  await frame.locator("#step").click();
  await expect(frame.locator("#tick")).toHaveText("tick 1");
});
