import { expect, runCommand, test } from "./fixture";

const SCENE = { world: "exile", start: "surface", steps: [{ tick: 40, keys: ["right", "up"] }] };

function runScene(edition: string): string {
  return runCommand(["run", "-", "--edition", edition, "--save", "-"], JSON.stringify(SCENE));
}

test("replays the run in the chosen edition", async ({ page, sandbox }, testInfo) => {
  await sandbox.openScene("flight.json", JSON.stringify(SCENE));
  await expect(page.locator("#edition")).toHaveValue("enhanced");
  for (const edition of ["standard", "enhanced"]) {
    await page.selectOption("#edition", edition);
    await expect(page.locator("#message")).toContainText(`replayed in the ${edition} edition`);
    await sandbox.waitForRender();
    await page.screenshot({ path: testInfo.outputPath(`${edition}.png`) });
    const saved = await sandbox.downloadText();
    const replayed = runCommand(["run", "-", "--save", "-"], saved);
    expect(JSON.parse(replayed)).toEqual(JSON.parse(runScene(edition)));
  }
});

test("keeps the edition of a scene that has a drawn screen", async ({ page, sandbox }) => {
  await sandbox.openScene("later.json", runScene("standard"));
  await expect(page.locator("#edition")).toHaveValue("standard");
  await page.selectOption("#edition", "enhanced");
  await expect(page.locator("#message")).toContainText("cannot be changed");
  await expect(page.locator("#edition")).toHaveValue("standard");
});

test("registers give the addresses of the chosen edition", async ({ page, sandbox }) => {
  await sandbox.openScene("flight.json", JSON.stringify(SCENE));
  for (const [edition, address] of [
    ["standard", "&126b"],
    ["enhanced", "&1263"],
  ]) {
    await page.selectOption("#edition", edition);
    await sandbox.waitForRender();
    await page.click('#groups summary:text-is("player")');
    const button = page.getByRole("button", { name: "Plot player.keys" });
    await expect(button).toHaveAttribute("title", new RegExp(`${address}$`));
  }
});
