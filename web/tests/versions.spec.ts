// Replaying a run in another version of Elite, or on a game's data.
import type { Page } from "@playwright/test";
import { expect, requireGameFile, runCommand, type SandboxDriver, test } from "./fixture";

async function addShip(page: Page, type: string) {
  await page.selectOption("#ship-type", type);
  await page.click("#add-ship");
}

async function listShips(sandbox: SandboxDriver) {
  const { ships } = (await sandbox.downloadJson()) as { ships: { type: string; speed: number }[] };
  return ships.slice(2).map(({ type, speed }) => `${type} ${speed}`);
}

test("edits follow their ship when another version refuses an addition", async ({
  page,
  sandbox,
}) => {
  await sandbox.openDemo("elite", "empty-sky");
  for (let i = 0; i < 3; i++) await addShip(page, "cobra-mk3-trader");
  await page.selectOption("#version", "disc");
  await expect(page.locator("#message")).toContainText(/disc version cannot hold.*cobra/);
  await addShip(page, "viper");
  await addShip(page, "mamba");
  await sandbox.setFieldValue(`ships[${(await listShips(sandbox)).length + 1}].speed`, "7");
  await page.click("#slot-rows >> text=viper");
  await page.click("#remove");
  const discShips = await listShips(sandbox);
  await page.selectOption("#version", "cassette");
  await sandbox.reloadPage();
  expect(await listShips(sandbox)).toEqual([...Array(3).fill("cobra-mk3-trader 0"), "mamba 7"]);
  expect(runCommand(["run", "-", "--save", "-"], await sandbox.downloadText("#save-run"))).toBe(
    await sandbox.downloadText(),
  );
  await page.selectOption("#version", "disc");
  expect(await listShips(sandbox)).toEqual(discShips);
});

test("edits follow their ship when another version omits an initial ship", async ({
  page,
  sandbox,
}) => {
  const ships = ["planet", "sun", "anaconda", "viper", "mamba"].map((type, i) => ({
    type,
    position: [0, 0, 2000 * (i + 1)],
  }));
  const steps = [{ set: { "ships[2].speed": 3 } }, { set: { "ships[3].speed": 7 } }];
  await sandbox.openScene(
    "mine.json",
    JSON.stringify({ world: "elite", version: "master", behaviour: false, ships, steps }),
  );
  await page.selectOption("#version", "cassette");
  await expect(page.locator("#message")).toContainText(
    /edits a anaconda.*The anaconda is left out/,
  );
  expect(await listShips(sandbox)).toEqual(["viper 7", "mamba 0"]);
  await page.selectOption("#version", "master");
  expect(await listShips(sandbox)).toEqual(["anaconda 3", "viper 7", "mamba 0"]);
});

test("a station's hostility is the same in every version", async ({ page, sandbox }) => {
  const saveLaunch = (version: string) =>
    runCommand(
      ["run", "-", "--ticks", "0", "--save", "-"],
      JSON.stringify({ world: "elite", version, start: "Lave" }),
    );
  const getStation = async () => (await sandbox.downloadJson()).ships[1];
  await sandbox.openScene("master.json", saveLaunch("master"));
  await page.selectOption("#version", "cassette");
  expect((await getStation()).ai).toBe(1);
  await sandbox.openScene("cassette.json", saveLaunch("cassette"));
  await page.selectOption("#version", "master");
  expect(await getStation()).toMatchObject({ ai: 129, traits: [] });
});

test("changing back restores the position of a run that ended early", async ({ page, sandbox }) => {
  await sandbox.openDemo("elite", "docking");
  await page.selectOption("#version", "nes");
  await sandbox.stepTicks(2000);
  const state = await sandbox.downloadText();
  await page.selectOption("#version", "master");
  await expect(page.locator("#message")).toContainText("where it ends early");
  await page.selectOption("#version", "nes");
  expect([await sandbox.getTick(), await sandbox.downloadText()]).toEqual([2000, state]);
});

test("opening a game says that the run was replayed, and offers the original", async ({
  page,
  sandbox,
}) => {
  const game = requireGameFile("cassette");
  await sandbox.openDemo("elite", "pirate-ambush");
  await sandbox.stepTicks(100);
  const state = await sandbox.downloadText();
  await sandbox.openGame(game);
  await expect(page.locator("#message")).toContainText("replayed on your game’s data");
  await page.click("#message-buttons >> text=Bring it back");
  expect(await sandbox.downloadText()).toBe(state);
});

test("an error in a file's step is shown with the offer of the previous run", async ({
  page,
  sandbox,
}) => {
  await sandbox.setFieldValue("objects[1].vx", "5");
  await sandbox.openScene(
    "bad.json",
    '{"world": "exile", "behaviour": false, "steps": [{"remove": 9}]}',
  );
  await expect(page.locator("#message")).toContainText(/is skipped here.*put aside/);
  await expect(page.locator("#message")).not.toContainText(/request|\d:\d/);
});

test("missiles keep their targets when another version omits a ship", async ({ page, sandbox }) => {
  const createMissile = (target: number) => ({
    type: "missile",
    position: [0, 900, 0],
    ai: 128 + 2 * target,
  });
  const ships = ["planet", "sun", "anaconda", "viper"].map((type, i) => ({
    type,
    position: [0, 0, 2000 * (i + 1)],
  }));
  const scene = {
    world: "elite",
    version: "master",
    behaviour: false,
    player: { missile_lock: 3 },
    ships: [...ships, createMissile(3), { ...createMissile(2), ai: "&84" }, createMissile(32)],
    steps: [{ add: createMissile(3) }],
  };
  const listTargets = async () => {
    const state = await sandbox.downloadJson();
    const getTarget = ({ ai }: { ai: number }) => (ai ? (ai - 128) / 2 : null);
    return [state.player.missile_lock, ...state.ships.slice(-4).map(getTarget)];
  };
  await sandbox.openScene("mine.json", JSON.stringify(scene));
  await page.selectOption("#version", "cassette");
  expect(await listTargets()).toEqual([2, 2, null, 32, 2]);
  await page.selectOption("#version", "master");
  expect(await listTargets()).toEqual([3, 3, 2, 32, 3]);
});
