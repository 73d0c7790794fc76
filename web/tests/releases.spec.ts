// Links and storage that the pages of earlier releases wrote, each with the state that it showed.
// The files in recorded/ must never be regenerated.
import { readFileSync } from "node:fs";
import { expect, runCommand, sandboxUrl, test } from "./fixture";

interface ReleaseRecord {
  links: { fragment: string; expected: object }[];
  storage: {
    localStorage: Record<string, string>;
    files: { name: string; hex: string }[];
    expected: object;
  };
}

const readRecord = (release: string): ReleaseRecord =>
  JSON.parse(readFileSync(`tests/recorded/release-${release}.json`, "utf8"));

/** Returns the state `scene` as the current release saves it. */
const resaveScene = (scene: object) =>
  runCommand(["run", "-", "--ticks", "0", "--save", "-"], JSON.stringify(scene));

for (const release of ["1.0", "1.1"])
  test(`opens links of release ${release} in their recorded state @core`, async ({
    page,
    sandbox,
  }) => {
    for (const { fragment, expected } of readRecord(release).links) {
      await page.goto("about:blank");
      await page.goto(sandboxUrl + fragment);
      await expect(page.locator("#caption")).toContainText("A shared moment");
      expect(await sandbox.downloadText()).toBe(resaveScene(expected));
    }
  });

test("restores the run, undo stack and files that release 1.1 stored @core", async ({
  page,
  sandbox,
}) => {
  const { links, storage } = readRecord("1.1");
  await page.evaluate(async (record) => {
    Object.assign(localStorage, record.localStorage);
    const request = indexedDB.open("beebworld");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("files", "readwrite");
    for (const { name, hex } of record.files)
      transaction.objectStore("files").add({ name, bytes: Uint8Array.fromHex(hex) });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, storage);
  await sandbox.reloadPage();
  expect(await sandbox.downloadText()).toBe(resaveScene(storage.expected));

  await page.click("#undo");
  await page.click("#undo");
  await expect(page.locator("#caption")).toContainText("flight.json");
  expect(await sandbox.downloadText()).toBe(resaveScene(links[1].expected));
  await expect(page.locator("#save-list")).toContainText("E.MINE");
  await sandbox.reloadPage();
  expect(await sandbox.downloadText()).toBe(resaveScene(links[1].expected));
});
