import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { gzipSync, inflateRawSync } from "node:zlib";
import { runCommand, expect, requireGameFile, test } from "./fixture";

for (const [world, name] of [
  ["exile", "bench-cavern"],
  ["exile", "jetpack"],
  ["elite", "pirate-ambush"],
]) {
  test(`${name} continues identically from a file or a link`, async ({ page, sandbox }) => {
    await sandbox.openDemo(world, name);
    await sandbox.stepTicks(60);
    const [saved, link] = [await sandbox.downloadText(), await sandbox.copyLink()];
    const expected = runCommand(["run", "-", "--ticks", "40", "--save", "-"], saved);

    await sandbox.clearStorage();
    await page.goto("about:blank");
    await page.goto(link);
    await expect(page.locator("#caption")).toContainText("A shared moment");
    expect(await sandbox.downloadText()).toBe(saved);

    await sandbox.openScene("mine.json", "\ufeff" + saved.replaceAll("\n", "\r\n"));
    await sandbox.stepTicks(40);
    expect(await sandbox.downloadText()).toBe(expected);
  });
}

/** Returns the snapshot of `scene`, parsed from the C array that `prepare` writes. */
function createSnapshot(scene: string, ...args: string[]): Buffer {
  const source = runCommand(["prepare", "-", ...args], scene);
  const numbers = source.slice(source.indexOf("_snapshot[]")).match(/\d+/g) ?? [];
  return Buffer.from(numbers.map(Number));
}

test("opens a snapshot only on matching game data", async ({ page, sandbox }) => {
  const exile = requireGameFile("Exile");
  const scene = '{"world": "exile", "start": "surface"}';
  const realSnapshot = createSnapshot(scene, "--game", exile);
  await sandbox.openFile("real.snapshot", realSnapshot);
  await expect(page.locator("#message")).toContainText(
    /real\.snapshot: .*Drop your copy of the game/,
  );
  await sandbox.openGame(exile);
  await expect(page.locator("#caption")).toContainText("real.snapshot");
  expect(await sandbox.downloadText()).not.toContain("built-in");
  await sandbox.openScene("ours.snapshot", createSnapshot(scene));
  expect(await sandbox.downloadText()).toContain("built-in");
});

test("invalid file or link reports its cause and preserves the state", async ({
  page,
  sandbox,
}) => {
  await sandbox.stepTicks(9);
  const state = await sandbox.downloadJson();
  const message = page.locator("#message");
  const files: [string, string | Buffer, string][] = [
    [
      "a.json",
      '{"world": "exile",\n"objects": [{"type": "<b>bolder</b>"}]}',
      "a.json:2:14: objects[0].type: unknown",
    ],
    ["b.json", '{"world": ', "b.json:1:11: the text ends early"],
    ["c.json", '{"world": "exile", "start": "new-game"}', "Drop your copy of the game"],
    ["d.ssd", Buffer.alloc(3000, 7), "d.ssd"],
    ["e.gz", gzipSync(Buffer.alloc(80 << 20)), "e.gz: the archive expands to more than the limit"],
    [
      "f.zip",
      Buffer.from(zipSync({ "disc.hfe": Buffer.from("HXCPICFE".padEnd(2000, "\0")) })),
      "HFE",
    ],
  ];
  for (const [name, content, cause] of files) {
    await sandbox.openFile(name, content);
    await expect(message).toContainText(cause);
    await expect(message.locator("b")).toHaveCount(0);
  }
  const link = await sandbox.copyLink();
  await page.goto(link.slice(0, -30));
  await expect(message).toContainText("This link is corrupt or truncated");
  expect(await sandbox.downloadJson()).toEqual(state);
});

test("opens a dropped scene file", async ({ page, sandbox }) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{"world": "elite", "version": "nes"}'], "<i>.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.locator("#caption")).toContainText("<i>.json");
  expect((await sandbox.downloadJson()).version).toBe("nes");
});

test("link on game data contains only steps and requires the game", async ({ page, sandbox }) => {
  const exile = requireGameFile("Exile");
  const zipped = Buffer.from(
    zipSync({ "read me": Buffer.from("hello"), game: gzipSync(readFileSync(exile)) }),
  );
  const builtIn = await sandbox.captureCanvas();
  await sandbox.openFile("games.zip", zipped);
  await expect(page.locator("#data-source")).toContainText("from your copy");
  expect(await sandbox.captureCanvas()).not.toBe(builtIn);

  await sandbox.openDemo("exile", "play");
  await sandbox.holdKeys(["ArrowLeft"], 120);
  const [state, link] = [await sandbox.downloadText(), await sandbox.copyLink()];
  expect(
    runCommand(
      ["run", "-", "--save", "-", "--game", exile],
      await sandbox.downloadText("#save-run"),
    ),
  ).toBe(state);
  const { scene } = JSON.parse(
    inflateRawSync(Buffer.from(link.split("#run=")[1], "base64url")).toString(),
  );
  expect(Object.keys(scene).sort()).toEqual(["data", "format", "start", "steps", "world"]);

  await sandbox.clearStorage();
  await expect(page.locator("#data-source")).toContainText("Built-in data");
  await page.goto(link);
  await expect(page.locator("#message")).toContainText("Drop your copy of the game");
  await sandbox.openFile("games.zip", zipped);
  await expect(page.locator("#tick")).toHaveText("tick 120");
  expect(await sandbox.downloadText()).toBe(state);

  await sandbox.openScene("saved.json", state);
  await page.click("#link");
  await expect(page.locator("#message")).toContainText("cannot go in a link");
});
