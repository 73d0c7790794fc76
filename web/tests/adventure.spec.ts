import { readFileSync } from "node:fs";
import { expect, runCommand, test } from "./fixture";

test("plays the adventure through to its ending", async ({ page, sandbox }, info) => {
  await sandbox.openDemo("exile", "adventure");
  await expect(page.locator("#data-source")).toContainText("its own level");
  await page.screenshot({ path: info.outputPath("adventure-start.png") });
  const run = readFileSync("../docs/adventure-run.json", "utf8");
  await sandbox.openScene("adventure-run.json", run);
  const tickCount: number = JSON.parse(run).steps[0].tick;
  for (const fraction of [0.2, 0.4, 0.6, 0.8, 1]) {
    await sandbox.seekStep(Math.round(tickCount * fraction));
    await page.screenshot({ path: info.outputPath(`adventure-${fraction}.png`) });
    expect((await sandbox.downloadJson()).story.ship_leaving).toBe(fraction === 1);
  }
});

test("plays a Tiled map that is opened on the page", async ({ sandbox }) => {
  await sandbox.openScene("starter.tmj", readFileSync("../scenes/starter.tmj"));
  const expected = runCommand(["run", "../scenes/starter.tmj", "--ticks", "0", "--save", "-"]);
  expect((await sandbox.downloadJson()).data).toBe(JSON.parse(expected).data);
});

test("a level is not game data: its state can be linked, and has no machine code", async ({
  page,
  sandbox,
}) => {
  await sandbox.openDemo("exile", "adventure");
  await sandbox.holdKeys(["ArrowRight"], 20);
  const state = await sandbox.downloadText();
  await sandbox.openScene("later.json", state);
  const link = await sandbox.copyLink();
  await page.goto("about:blank");
  await sandbox.openPage(link);
  await expect(page.locator("#caption")).toContainText("A shared moment");
  expect(await sandbox.downloadText()).toBe(state);
  await page.click("#show-code");
  await page.click("#step-stage");
  await expect(page.locator("#no-machine")).toContainText("own level");
});
