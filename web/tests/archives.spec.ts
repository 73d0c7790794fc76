// Archives on which the command and the page must agree. They share the reader, but each has its
// own inflater.
import { zipSync } from "fflate";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { runCommand, expect, test } from "./fixture";

const createZip = (entries: Record<string, Uint8Array>) => Buffer.from(zipSync(entries));

/** Flips `bits` at `offset` in the first central directory entry of `archive`. */
function flipDirectoryBits(archive: Buffer, offset: number, bits: number) {
  archive[archive.indexOf("PK\x01\x02") + offset] ^= bits;
  return archive;
}

/** Returns each archive with its expected error; those with none contain `validFile`. */
function listArchiveCases(validFile: Buffer): [string, Buffer, string?][] {
  const [FLAGS, METHOD, CRC] = [8, 10, 16];
  const zipWithValidFile = (invalidFile: Buffer) =>
    createZip({ odd: invalidFile, good: validFile });
  const readme = Buffer.from("Read me. ".repeat(50));
  const gzip = gzipSync(validFile);
  const badGzip = Buffer.from(gzip);
  badGzip[gzip.length - 6] ^= 1;
  const truncatedTape = gzipSync(Buffer.from("UEF File!\0\n\0".padEnd(900, "x"))).subarray(0, 30);
  let nested = validFile;
  for (let depth = 0; depth < 5; depth++) nested = gzipSync(nested);
  return [
    ["plain.gz", gzip],
    ["stored.gz", gzipSync(validFile, { level: 0 })],
    ["padded.gz", Buffer.concat([gzip, Buffer.alloc(100)])],
    [
      "members.gz",
      Buffer.concat([gzipSync(validFile.subarray(0, 9)), gzipSync(validFile.subarray(9))]),
    ],
    ["encrypted-readme.zip", flipDirectoryBits(zipWithValidFile(readme), FLAGS, 1)],
    ["bzip2-readme.zip", flipDirectoryBits(zipWithValidFile(readme), METHOD, 8 ^ 12)],
    ["damaged-readme.zip", flipDirectoryBits(zipWithValidFile(readme), CRC, 1)],
    ["cut-tape.zip", zipWithValidFile(truncatedTape)],
    ["gzip-within.zip", createZip({ "good.gz": gzip })],
    ["bad-crc.gz", badGzip, "the gzip file is truncated or damaged"],
    ["cut.gz", gzip.subarray(0, gzip.length - 12), "the gzip file is truncated or damaged"],
    [
      "bad-crc.zip",
      flipDirectoryBits(createZip({ good: validFile }), CRC, 1),
      "good: this entry is damaged",
    ],
    [
      "cut.zip",
      createZip({ good: validFile }).subarray(0, -30),
      "the zip file is truncated or damaged",
    ],
    [
      "encrypted.zip",
      flipDirectoryBits(createZip({ good: validFile }), FLAGS, 1),
      "good: this entry is encrypted",
    ],
    ["nested.gz", nested, "nested deeper than the limit of 4"],
  ];
}

test("page and command agree on each archive", async ({ page, sandbox }) => {
  const directory = mkdtempSync(join(tmpdir(), "beebworld-"));
  const createCommander = (cash: number) => {
    const scene = JSON.stringify({ world: "elite", flight: { cash }, start: {} });
    runCommand(["run", "-", "--save-game", join(directory, "good")], scene);
    return readFileSync(join(directory, "good"));
  };

  // Each case has a different commander, so that a stale result cannot pass.
  for (const row of listArchiveCases(createCommander(0)).keys()) {
    const cash = 4000 + row;
    const [name, bytes, expectedError] = listArchiveCases(createCommander(cash))[row];
    const path = join(directory, name);
    writeFileSync(path, bytes);
    await sandbox.openFile(name, bytes);
    if (expectedError) {
      expect(() => runCommand(["info", path]), name).toThrow(expectedError);
      await expect(page.locator("#message")).toContainText(new RegExp(`${name}.*${expectedError}`));
    } else {
      expect(runCommand(["info", path]), name).toContain("commander");
      await expect.poll(async () => (await sandbox.downloadJson()).flight?.cash, name).toBe(cash);
    }
  }
  rmSync(directory, { recursive: true });
});
