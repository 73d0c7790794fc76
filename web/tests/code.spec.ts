import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { runCommand, expect, requireGameFile, PHONE, SandboxDriver, test } from "./fixture";

const CASSETTE = "Elite, BBC Micro cassette";

async function showStage(page: Page, name: string) {
  await page.click("#show-code");
  await new SandboxDriver(page).clickAndRender("#step-stage");
  await page.locator("#stages").getByRole("button", { name, exact: true }).click();
  await new SandboxDriver(page).waitForRender();
}

async function stepToEnd(page: Page) {
  await new SandboxDriver(page).waitForRender();
  await page.fill("#instruction", (await page.getAttribute("#instruction", "max")) ?? "");
  await expect(page.locator("#comparison")).toHaveText("It ends with the same result as ours.");
}

test("code panel shows the stage's source verbatim @core", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "grenade");
  await showStage(page, "gravity");
  await expect(page.locator("#source")).toContainText(/void \w*exile_apply_acceleration\(/);
  for (const widget of await page.locator("#source figure").all()) {
    const [file, line] = ((await widget.locator("figcaption").textContent()) ?? "").split(
      ", line ",
    );
    const source = (await widget.locator("pre").textContent()) ?? "";
    const lines = readFileSync(`../${file}`, "utf8").split("\n");
    expect(
      lines
        .slice(Number(line) - 1)
        .join("\n")
        .slice(0, source.length),
    ).toBe(source);
  }
  await expect(page.locator("#no-machine")).toContainText("Drop in your copy of Exile");
  await expect(page.locator("#machine")).toBeHidden();

  await page.selectOption("#code-stage", "slot 1: move");
  await expect(page.locator("#source")).toContainText(/void \w*exile_apply_velocity\(/);
  await expect(page.locator("#sentence")).toContainText("Its velocity");
  await page.click("#code-close");
  await expect(page.locator("#registers")).toBeVisible();
});

test("code panel leaves the state unchanged", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "splash");
  await sandbox.stepTicks(30);
  const [run, state] = [await sandbox.downloadJson("#save-run"), await sandbox.downloadJson()];
  await page.click("#show-code");
  await expect(page.locator("#code-sentence")).toHaveText(await page.innerText("#sentence"));
  await page.click("#code-close");
  expect(await sandbox.downloadJson("#save-run")).toEqual(run);
  expect(await sandbox.downloadJson()).toEqual(state);
});

test("code panel shows the source for adding and removing ships", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "shuffle");
  await page.click("#remove");
  await page.click("#show-code");
  await expect(page.locator("#source")).toContainText(/void \w*elite_remove_ship\(/);
  await page.click("#code-close");
  await page.click("#add-ship");
  await page.click("#show-code");
  await expect(page.locator("#source")).toContainText("fill_slot(");
  await expect(page.locator("#no-machine")).toContainText("cassette");
});

test("instruction stepper matches the command's machine code listing @core", async ({
  page,
  sandbox,
}) => {
  const exile = requireGameFile("Exile, enhanced");
  await sandbox.openDemo("exile", "grenade");
  await sandbox.openGame(exile);
  await showStage(page, "gravity");
  const output = runCommand([
    "run",
    "grenade",
    "--ticks=1",
    "--explain",
    "--machine-code",
    "--game",
    exile,
  ]);
  const lines = output.slice(output.indexOf("gravity:")).match(/^ +&[0-9A-F]{4} .*/gm) ?? [];
  await expect(page.locator("#instruction-count")).toHaveText(`0 of ${lines.length}`);
  for (const line of lines.slice(0, 5)) {
    await page.click("#instruction-on");
    const [, address, text, a, flags] =
      /(&\w+) +(.*?) +(\w\w) \w\w \w\w {2}(.{4})/.exec(line) ?? [];
    await expect(page.locator("#listing [aria-current]")).toContainText(`${address}${text}`);
    await expect(page.locator("#cpu-registers")).toContainText(`A &${a}`);
    await expect(page.locator("#cpu-flags")).toContainText(flags?.endsWith("C") ? "C=1" : "C=0");
  }
  await expect(page.locator("#accesses .latest")).toHaveText("&45vy&E2");
  await expect(page.locator("#cpu-registers")).toContainText("A &E3");
  await page.click("#instruction-over");
  await expect(page.locator("#instruction-count")).toContainText("8 of");
  await page.click("#instruction-back");
  await expect(page.locator("#instruction-count")).toContainText("7 of");
  await stepToEnd(page);
  await expect(page.locator("#accesses")).toContainText("vy← &E3");

  await page.click("#code-close");
  await page.locator("#forces").getByRole("checkbox").first().uncheck();
  await page.click("#show-code");
  await page.click("#step-stage");
  await expect(page.locator("#no-machine")).toContainText("switched off");
});

test("Elite's machine code agrees on remove, add, copy and move", async ({ page, sandbox }) => {
  const cassette = requireGameFile(CASSETTE);
  await sandbox.openDemo("elite", "shuffle");
  await sandbox.openGame(cassette);
  for (const edit of ["#remove", "#add-ship"]) {
    await page.click(edit);
    await page.click("#show-code");
    await stepToEnd(page);
    await expect(page.locator("#accesses")).toContainText("heap_bottom (low)←");
    await page.click("#code-close");
  }
  await showStage(page, "copy");
  for (const [stage, field] of [
    ["copy", "ships["],
    ["advance", "position[0] (low)←"],
    ["orbit", "player.roll"],
    ["write back", "].speed←"],
  ] as const) {
    await page.locator("#stages").getByRole("button", { name: stage, exact: true }).click();
    await expect(page.locator("#instruction-count")).toContainText(/^0 of/);
    await stepToEnd(page);
    await expect(page.locator("#accesses")).toContainText(field);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("step button, listing and registers are visible together", async ({ page, sandbox }) => {
    await sandbox.openDemo("exile", "grenade");
    await sandbox.openGame(requireGameFile("Exile, enhanced"));
    await showStage(page, "gravity");
    await page.locator("#machine").evaluate((machine) => machine.scrollIntoView());
    for (let n = 0; n < 20; n++) await page.tap("#instruction-on");
    for (const selector of [
      "#instruction-on",
      "#listing [aria-current]",
      "#cpu-flags",
      "#accesses",
    ])
      await expect(page.locator(selector)).toBeInViewport({ ratio: 0.9 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
