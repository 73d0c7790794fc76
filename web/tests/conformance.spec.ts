// Runs the conformance cases on the WebAssembly build, if they are beside the checkout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Engine } from "../src/core/engine";
import { buildDirectory, expect, test } from "./fixture";

const directory = "../../shared/conformance";
const GAME_DEPENDENT_FILES = ["exile-game.jsonl.gz", "exile-play.jsonl.gz"];

/** Objects are compared on the keys of `expected`, and arrays element by element. */
function matchesExpected(expected: unknown, actual: unknown): boolean {
  if (typeof expected !== "object" || !expected || typeof actual !== "object" || !actual)
    return expected === actual;
  if (Array.isArray(expected) && expected.length !== (actual as unknown[]).length) return false;
  return Object.entries(expected).every(([key, value]) =>
    matchesExpected(value, actual[key as never]),
  );
}

test("WebAssembly engine passes the conformance cases", async () => {
  test.skip(!existsSync(directory), "there are no conformance cases beside the checkout");
  const engine = await Engine.create(
    await WebAssembly.compile(readFileSync(`${buildDirectory}/wasm/sandbox.wasm`)),
  );
  const files = readdirSync(directory).filter(
    (name) => name.endsWith(".gz") && !GAME_DEPENDENT_FILES.includes(name),
  );
  const lines = files.flatMap((name) =>
    gunzipSync(readFileSync(`${directory}/${name}`))
      .toString()
      .trim()
      .split("\n"),
  );
  const failures = lines.flatMap((line) => {
    const { name, scene, expect: expected } = JSON.parse(line);
    return matchesExpected(
      expected,
      engine.sendCommand("run-scene", {}, JSON.stringify(scene)).result,
    )
      ? []
      : [name];
  });
  console.log(`WebAssembly conformance: ${lines.length - failures.length} of ${lines.length}`);
  expect(lines.length).toBeGreaterThan(0);
  expect(failures).toEqual([]);
});
