// Snapshots, recordings and saved games that were made outside the page.
import { readdirSync, writeFileSync } from "node:fs";
import { runCommand, expect, requireGameFile, test } from "./fixture";

const RECORDED_DIRECTORY = "../tests/recorded/1.0";

test("release 1.0 snapshots continue as in the command", async ({ page, sandbox }) => {
  const names = readdirSync(RECORDED_DIRECTORY).filter((name) => name.endsWith(".snapshot"));
  expect(names).toHaveLength(4);
  for (const name of names) {
    await page.setInputFiles("#file", `${RECORDED_DIRECTORY}/${name}`);
    await expect(page.locator("#caption")).toContainText(name);
    await sandbox.stepTicks(5);
    const expected = runCommand([
      "run",
      `${RECORDED_DIRECTORY}/${name}`,
      "--ticks",
      "5",
      "--save",
      "-",
    ]);
    expect(await sandbox.downloadText()).toBe(expected);
  }
});

test("preserves timing across seek, preview and branch", async ({ page, sandbox }) => {
  const timed = { tick: 1, keys: ["left"], timing: { keys_unread: true } };
  const steps = [{ tick: 10, keys: ["up"] }, ...Array(20).fill(timed), { tick: 10 }];
  const scene = JSON.stringify({ world: "exile", start: "surface", steps });
  const runTicks = (text: string, ticks: number) =>
    runCommand(["run", "-", "--ticks", String(ticks), "--save", "-"], text);
  expect(runTicks(scene, 20)).not.toBe(runTicks(scene.replaceAll("true", "false"), 20));

  await sandbox.openScene("mine.json", scene);
  await sandbox.seekStep(20);
  expect(await sandbox.downloadText()).toBe(runTicks(scene, 20));
  await sandbox.clickAndRender("#step-stage");
  const explanation = await page.textContent("#sentence");
  expect(
    runCommand(["run", "-", "--ticks", "21", "--explain"], scene).split("Tick 21")[1],
  ).toContain(explanation);

  await sandbox.holdKeys(["ArrowLeft"], 3);
  expect(await sandbox.getRecordedSteps()).toEqual([
    ...steps.slice(0, 11),
    { tick: 3, keys: ["left"] },
  ]);
  await page.click("#undo");
  await sandbox.reloadPage();
  await sandbox.seekStep(40);
  expect(await sandbox.downloadText()).toBe(runTicks(scene, 40));
});

test("Play Exile uses the as-booted scene when the disc is loaded", async ({ sandbox }) => {
  const disc = requireGameFile("Exile");
  await sandbox.openGame(disc);
  await sandbox.openDemo("exile", "play");
  expect((await sandbox.downloadJson("#save-run")).start).toBe("as-booted");
  await sandbox.stepTicks(30);
  expect(await sandbox.downloadText()).toBe(
    runCommand(["run", "as-booted", "--ticks", "30", "--game", disc, "--save", "-"]),
  );
});

test("asks for the version of an ambiguous commander, also after a reload", async ({
  page,
  sandbox,
}, info) => {
  const [path, buttons] = [info.outputPath("E.MINE"), page.locator("#message-buttons button")];
  // The Electron and the Master mark their commanders with the same flag.
  await sandbox.openDemo("elite", "docking");
  writeFileSync(path, (await sandbox.downloadFile("#save-game")).bytes);
  const runInVersion = (version: string) =>
    runCommand(["run", path, "--edition", version, "--ticks", "0", "--save", "-"]);

  await page.setInputFiles("#file", path);
  await expect(buttons).toHaveCount(5);
  await expect(page.locator("#caption")).toContainText("Docking");
  expect((await page.locator("#message").boundingBox())?.height).toBeLessThan(120);
  await page.screenshot({ path: info.outputPath("versions.png") });
  await buttons.getByText("Acorn Electron").click();
  await expect(page.locator("#caption")).toContainText("E.MINE");
  expect(await sandbox.downloadText()).toBe(runInVersion("electron"));

  await sandbox.openDemo("elite", "shuffle");
  expect((await sandbox.downloadJson()).version).toBe("cassette");
  await sandbox.waitForStoredFiles(1);
  await sandbox.reloadPage();
  await page.click("#saves-title");
  await page.click("#save-list >> text=E.MINE");
  await buttons.getByText("BBC Master").click();
  expect(await sandbox.downloadText()).toBe(runInVersion("master"));
});

test("opens Exile's saved game only once its disc is loaded", async ({ page, sandbox }, info) => {
  const [disc, path] = [requireGameFile("Exile"), info.outputPath("CAVE")];
  runCommand(["run", "as-booted", "--game", disc, "--save-game", path]);
  await page.setInputFiles("#file", path);
  await expect(page.locator("#message")).toContainText("Drop your copy of the game");
  await expect(page.locator("#caption")).not.toContainText("CAVE");
  await sandbox.openGame(disc);
  await expect(page.locator("#caption")).toContainText("CAVE");
  await sandbox.stepTicks(5);
  expect(await sandbox.downloadText()).toBe(
    runCommand(["run", path, "--game", disc, "--ticks", "5", "--save", "-"]),
  );
});

test("labels a demo that uses built-in data because its game is not loaded", async ({
  page,
  sandbox,
}) => {
  await sandbox.openGame(requireGameFile("Exile"));
  await sandbox.openDemo("elite", "shuffle");
  await expect(page.locator("#data-source")).toBeVisible();
  await expect(page.locator("#data-source")).toContainText("Built-in data");
  expect((await sandbox.downloadJson()).data).toBe("built-in");
});

test("reopens a saved run that has 200,000 changes of keys", async ({ sandbox }) => {
  const tickCount = 200_000;
  const step = { tick: tickCount, key_sequence: "1 2 ".repeat(tickCount / 2).trim() };
  const scene = JSON.stringify({ world: "exile", start: "surface", steps: [step] });
  await sandbox.openScene("long.json", scene);
  const [run, expected] = [await sandbox.downloadText("#save-run"), await sandbox.downloadText()];
  expect(expected).toBe(runCommand(["run", "-", "--save", "-"], scene));
  expect(JSON.parse(run).steps).toHaveLength(tickCount);
  await sandbox.openScene("saved.json", run);
  expect(await sandbox.downloadText()).toBe(expected);
});

for (const format of [1, 2, undefined])
  test(`Elite scene with format ${format} matches the command as a file and a link`, async ({
    page,
    sandbox,
  }) => {
    const steps = [{ tick: 300, keys: ["fire"] }];
    const scene = JSON.stringify({
      format,
      world: "elite",
      version: "master",
      start: "Lave",
      steps,
    });
    const expected = runCommand(["run", "-", "--save", "-"], scene);
    await sandbox.openScene("flight.json", scene);
    expect(await sandbox.downloadText()).toBe(expected);
    const link = await sandbox.copyLink();
    await sandbox.clearStorage();
    await page.goto("about:blank");
    await page.goto(link);
    await expect(page.locator("#caption")).toContainText("A shared moment");
    expect(await sandbox.downloadText()).toBe(expected);
  });

test("a start step turns a bubble into a flight, and seeking reverses it", async ({
  page,
  sandbox,
}) => {
  const scene = { world: "elite", flight: false, steps: [{ start: "Lave" }, { tick: 5 }] };
  await sandbox.openScene("start.json", JSON.stringify(scene));
  await expect(page.locator("#pad [name=fire]")).toBeVisible();
  await sandbox.seekStep(0);
  await expect(page.locator("#pad [name=fire]")).toHaveCount(0);
});
