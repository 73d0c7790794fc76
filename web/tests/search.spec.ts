// The route search, which runs in a worker.
import { expect, runCommand, test, type SandboxDriver } from "./fixture";

const SCENE = { format: 2, world: "exile", start: "surface" };
const SEARCH_TIMEOUT = { timeout: 60_000 };

test.describe.configure({ timeout: 90_000 });

async function submitGoal(sandbox: SandboxDriver, goal: string) {
  await sandbox.openScene("surface.json", JSON.stringify(SCENE));
  await sandbox.page.fill("#search-goal", goal);
  await sandbox.page.press("#search-goal", "Enter");
}

/** Waits for a route, and returns it as a scene. */
async function waitForRoute(sandbox: SandboxDriver) {
  const status = sandbox.page.locator("#search-status");
  await expect(status).toContainText("Found a route", SEARCH_TIMEOUT);
  const ticks = Number(/\d+/.exec(await status.innerText())?.[0]);
  await sandbox.seekStep(ticks);
  await sandbox.page.screenshot({ path: test.info().outputPath("route.png") });
  return sandbox.downloadJson("#save-run");
}

const getFinalObjects = (scene: string) =>
  JSON.parse(runCommand(["run", "-", "--save", "-"], scene)).objects;

test("Fly there takes the player to the clicked tile", async ({ sandbox, page }) => {
  await sandbox.openScene("surface.json", JSON.stringify(SCENE));
  await page.click("#fly-there");
  await page.mouse.click(...(await sandbox.getCanvasPoint(150, -150)));
  const [, x, y] = (await page.inputValue("#search-goal")).split(/[=,]/).map(Number);
  const route = await waitForRoute(sandbox);
  const [player] = getFinalObjects(JSON.stringify(route));
  expect(route.steps.length).toBeGreaterThan(1);
  expect(Math.abs((player.x >> 8) - Number(x))).toBeLessThanOrEqual(1);
  expect(Math.abs((player.y >> 8) - Number(y))).toBeLessThanOrEqual(1);
});

test("the worker finds the same route as the command", async ({ sandbox }) => {
  const goal = "tile=158,95";
  await submitGoal(sandbox, goal);
  const route = await waitForRoute(sandbox);
  const args = ["search", "-", "--goal", goal, "--max-memory", "128"];
  const expected = runCommand(args, JSON.stringify(SCENE));
  expect(getFinalObjects(JSON.stringify(route))).toEqual(getFinalObjects(expected));
});

test("a stopped search reports its nearest state and keeps the run", async ({ sandbox, page }) => {
  await sandbox.openScene("surface.json", JSON.stringify(SCENE));
  await page.fill("#search-goal", "tile=10,250");
  // The second click is Stop, before any machine could have finished the search.
  await page.locator("#search-submit").evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await expect(page.locator("#search-status")).toContainText("No passage", SEARCH_TIMEOUT);
  expect(await sandbox.getTick()).toBe(0);
});

test("an invalid goal is reported", async ({ sandbox, page }) => {
  await submitGoal(sandbox, "collect=boster");
  await expect(page.locator("#search-status")).toContainText('did you mean "booster"');
});
