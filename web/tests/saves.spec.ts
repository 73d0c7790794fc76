// Saved games: their names, their list, and how they open.
import { basename } from "node:path";
import { expect, gamePaths, PHONE, requireGameFile, requireSaveDisc, test } from "./fixture";

test("saves that share a name open by their contents, and downloads have distinct names", async ({
  page,
  sandbox,
}) => {
  await sandbox.openScene("flight.json", '{"world": "elite", "version": "disc", "start": "Lave"}');
  const first = await sandbox.downloadFile("#save-game");
  await page.check("#equipment [name=ecm]");
  const second = await sandbox.downloadFile("#save-game");
  expect(second.name).not.toBe(first.name);
  expect(second.name).toMatch(/^E\.\w{7}$/);
  for (const [index, { bytes }] of [first, second, first].entries()) {
    await sandbox.openDemo("elite", "shuffle");
    await sandbox.openFile("E.MINE", bytes);
    await expect(page.locator("#caption")).toContainText("E.MINE");
    await expect(page.locator("#equipment [name=ecm]")).toBeChecked({ checked: index === 1 });
  }
  await expect(page.locator("#save-list button")).toHaveText(["E.MINE", "E.MINE~2"]);
});

test("a later save of Exile opens under the name of an earlier one", async ({ page, sandbox }) => {
  await sandbox.openGame(requireGameFile("Exile"));
  await sandbox.openDemo("exile", "play");
  for (const key of ["ArrowLeft", "ArrowRight"]) {
    await sandbox.holdKeys([key], 20);
    const x = await sandbox.getFieldValue("objects[0].x");
    await sandbox.openFile("EXSAVE", (await sandbox.downloadFile("#save-game")).bytes);
    await expect(page.locator("#tick")).toHaveText("tick 0");
    expect(await sandbox.getFieldValue("objects[0].x")).toBe(x);
  }
});

for (const [size, options] of Object.entries({ laptop: {}, phone: PHONE }))
  test.describe(size, () => {
    test.use(options);
    test("a disc of saves offers a sorted choice, and the last is the ending", async ({
      page,
      sandbox,
    }, info) => {
      const [game, disc] = [requireGameFile("Exile"), requireSaveDisc("Exile_Saves_33_to_End.ssd")];
      const demoCount = await page.locator("#demos button").count();
      await page.setInputFiles("#file", disc);
      await expect(page.locator("#message")).toContainText("Choose one");
      await expect(page.locator("#save-list button")).toHaveText(
        "32 33 34 35 36 37 38 39 40 END".split(" "),
      );
      await expect(page.locator("#demos button")).toHaveCount(demoCount);
      await page.click("#save-list >> text=38");
      await sandbox.openGame(game);
      await expect(page.locator("#caption")).toContainText("38");
      await expect(page.locator("#caption")).not.toContainText(/own map|ending/);
      await expect(page.locator("#overlays :checked")).toHaveCount(0);
      await sandbox.stepTicks(20);
      await page.screenshot({ path: info.outputPath("late.png") });
      await page.click("#save-list >> text=END");
      await expect(page.locator("#caption")).toContainText("This is the ending");
      await page.click("#saves-title");
      await expect(page.locator("#save-list")).toBeHidden();
    });
  });

test("a scene saved from an emulator's state opens after the disc is loaded", async ({
  page,
  sandbox,
}) => {
  const statePath = process.env.BEEBWORLD_STATE ?? "";
  test.skip(
    !statePath || !gamePaths.length,
    "needs an emulator's state in BEEBWORLD_STATE, and its game",
  );
  await page.setInputFiles("#file", statePath);
  await expect(page.locator("#caption")).toContainText(basename(statePath));
  await sandbox.stepTicks(3);
  const scene = await sandbox.downloadText();
  await sandbox.openDemo("elite", "empty-sky");
  await sandbox.openGame(gamePaths);
  await sandbox.openScene("mine.json", scene);
  expect(await sandbox.downloadText()).toBe(scene);
});
