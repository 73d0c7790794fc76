// The npm package, packed and then installed outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runCommand, buildDirectory, expect, requireGameFile, test } from "./fixture";

const PROGRAM = `
import { open, run, type Stage } from "beebworld";

const world = await open("boulder-shaft");
world.tick(5);
const stages: Stage[] = world.explain();
const added = world.step({ add: { type: "piano", x: 45120, y: 20000 } });
const { width, height, data } = world.picture();
const message = await run({ world: "elite", ships: [{ type: "tardis" }] }).catch(String);
// @ts-expect-error A count is a number.
const tickWithString = () => world.tick("five");
export const programResult = {
  splash: await run("splash"),
  gravity: stages.find(({ name }) => name === "gravity")?.sentence,
  added,
  colours: data.length === width * height * 4 && new Set(new Uint32Array(data.buffer)).size > 3,
  message,
  rejectsText: await Promise.resolve().then(tickWithString).then(() => false, () => true),
};
`;

let directory = "";
const runInDirectory = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: directory, encoding: "utf8", stdio: "pipe" });
const resolveTool = (name: string) => resolve(`node_modules/.bin/${name}`);
const runNode = (code: string) =>
  JSON.parse(runInDirectory("node", "--input-type=module", "-e", code));

test.describe.configure({ mode: "serial" });

test.beforeAll(() => {
  directory = mkdtempSync(join(tmpdir(), "beebworld-"));
  writeFileSync(`${directory}/package.json`, '{"type": "module"}');
  writeFileSync(`${directory}/program.ts`, PROGRAM);
  runInDirectory("npm", "pack", `${buildDirectory}/package`);
  const tarballName = readdirSync(directory).find((name) => name.endsWith(".tgz"));
  runInDirectory("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarballName}`);
  runInDirectory(
    resolveTool("tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--lib",
    "es2022",
    "program.ts",
  );
});

test.afterAll(() => rmSync(directory, { recursive: true }));

function expectProgramResult(result: unknown) {
  expect(result).toMatchObject({
    splash: JSON.parse(runCommand(["run", "splash", "--save", "-"])),
    gravity: expect.stringContaining("(0, 5) becomes (0, 6)"),
    added: { slot: 2 },
    colours: true,
    message: expect.stringContaining('ships[0].type: unknown type "tardis"'),
    rejectsText: true,
  });
}

test("type-checked program runs in Node", () => {
  expectProgramResult(
    runNode(
      'import { programResult } from "./program.js"; console.log(JSON.stringify(programResult))',
    ),
  );
});

test("type-checked program runs in a browser with a widget", async ({ page }) => {
  writeFileSync(
    `${directory}/page.js`,
    'import "beebworld/beebworld.js"; import { programResult } from "./program.js"; window.programResult = programResult;',
  );
  const content = runInDirectory(resolveTool("esbuild"), "page.js", "--bundle", "--format=esm");
  await page.setContent('<beeb-world scene="splash"></beeb-world>');
  await page.addScriptTag({ content, type: "module" });
  expectProgramResult(await (await page.waitForFunction("window.programResult")).jsonValue());
  await expect(page.locator("beeb-world #tick")).toHaveText("tick 0");
});

test("run matches the command on the user's game", () => {
  const exile = requireGameFile("Exile");
  const state = runNode(`import { run } from "beebworld"; import { readFileSync } from "node:fs";
    const games = [{ name: "mine", bytes: readFileSync(${JSON.stringify(exile)}) }];
    console.log(JSON.stringify(await run("new-game", { games })));`);
  expect(state).toMatchObject(
    JSON.parse(runCommand(["run", "new-game", "--game", exile, "--save", "-"])),
  );
});

/** Returns the value of `expression`, or the properties of the error that it rejects with. */
function evaluateInNode(expression: string) {
  return runNode(`import { BeebworldError, open, run } from "beebworld";
    import { readFileSync } from "node:fs";
    const readGame = (name) => ({ name, bytes: readFileSync(name) });
    console.log(JSON.stringify(await (async () => ${expression})().catch((error) =>
      ({ ...error, message: error.message, isBeebworldError: error instanceof BeebworldError }))));`);
}

test("errors expose the code, path, line, column and key", () => {
  const scene = JSON.stringify('{"world": "exile",\n"objects": [{"type": "bolder"}]}');
  expect(evaluateInNode(`open(${scene}, { name: "mine.json" })`)).toMatchObject({
    isBeebworldError: true,
    code: "unknown_type",
    path: "mine.json",
    line: 2,
    column: 14,
    key: "objects[0].type",
  });
  expect(
    evaluateInNode('(await open("splash")).step({ add: { type: "piano", vx: 300 } })'),
  ).toMatchObject({
    isBeebworldError: true,
    code: "invalid_value",
    path: "",
    line: 0,
  });
  expect(evaluateInNode('open("splosh")')).toMatchObject({
    isBeebworldError: true,
    code: "not_found",
  });
  expect(
    evaluateInNode('open("splash", { games: [{ name: "a", bytes: "a.ssd" }] })').message,
  ).toContain("options.games[0].bytes");
});

test("rejects games that lack the scene's game", () => {
  const games = `[readGame(${JSON.stringify(requireGameFile("Exile"))})]`;
  for (const name of ["open", "run"])
    expect(evaluateInNode(`${name}("shuffle", { games: ${games} })`)).toMatchObject({
      code: "game_required",
      message: expect.stringContaining("options.games"),
    });
});

test("opens a saved game from any buffer or view, and only with its game", () => {
  const [disc, path] = [requireGameFile("Exile"), `${directory}/CAVE`];
  runCommand(["run", "as-booted", "--game", disc, "--save-game", path]);
  const expected = JSON.parse(
    runCommand(["run", path, "--game", disc, "--ticks", "0", "--save", "-"]),
  );
  expect(evaluateInNode('open(readFileSync("CAVE"))')).toMatchObject({ code: "game_required" });

  for (const convert of [
    "(bytes) => bytes",
    "(bytes) => Uint8Array.from(bytes).buffer",
    "(bytes) => new Uint16Array(Uint8Array.from(bytes).buffer)",
    "(bytes) => new DataView(Uint8Array.from([7, ...bytes, 7]).buffer, 1, bytes.length)",
  ]) {
    const readBytes = (file: string) => `(${convert})(readFileSync(${JSON.stringify(file)}))`;
    const args = `${readBytes(path)}, { games: [{ name: "disc", bytes: ${readBytes(disc)} }] }`;
    expect(evaluateInNode(`[(await open(${args})).save(), await run(${args})]`), convert).toEqual([
      expected,
      { ...expected, results: [] },
    ]);
  }
  const games = `[readGame(${JSON.stringify(disc)}), readGame("CAVE")]`;
  expect(evaluateInNode(`(await open("CAVE", { games: ${games} })).save()`)).toEqual(expected);
});

test("opens an ambiguous commander only with options.edition", () => {
  const path = `${directory}/CMDR`;
  runCommand(["run", "hyperspace", "--edition", "master", "--save-game", path]);
  expect(evaluateInNode('open(readFileSync("CMDR"))')).toMatchObject({ code: "edition_required" });
  expect(
    evaluateInNode('(await open(readFileSync("CMDR"), { edition: "electron" })).save()'),
  ).toEqual(
    JSON.parse(runCommand(["run", path, "--edition", "electron", "--ticks", "0", "--save", "-"])),
  );
});

test("run accepts a UTF-16 scene file", () => {
  const scene = '{"world": "elite", "steps": [{"tick": 3}]}';
  writeFileSync(`${directory}/wide.json`, `\ufeff${scene}`, "utf16le");
  expect(evaluateInNode('run(readFileSync("wide.json"))')).toEqual(
    JSON.parse(runCommand(["batch"], scene)),
  );
});

test("names the required version on an older runtime", () => {
  expect(evaluateInNode('delete Uint8Array.fromBase64 && open("splash")').message).toContain(
    "requires Node.js 26",
  );
});

test("every JavaScript example in the manual runs, as does that of release 1.1", () => {
  const listExamples = (path: string) =>
    [...readFileSync(path, "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code).join("");
  const programs = [
    listExamples("../docs/figures.md"),
    listExamples("src/package/README.md"),
    readFileSync("tests/recorded/release-1.1-example.txt", "utf8"),
  ];
  for (const program of programs)
    expect(runInDirectory("node", "--input-type=module", "-e", program)).toContain(
      "(0, 10) becomes (0, 11)",
    );
});
