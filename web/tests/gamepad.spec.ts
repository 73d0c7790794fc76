import { expect, type SandboxDriver, test } from "./fixture";

/** Connects a gamepad with the buttons at `pressedIndices` down. */
async function setGamepad(
  sandbox: SandboxDriver,
  pressedIndices: number[],
  axes: number[] = [],
  mapping = "standard",
) {
  const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: pressedIndices.includes(i) }));
  await sandbox.page.evaluate(
    (gamepad) => {
      navigator.getGamepads = () => [null, gamepad as unknown as Gamepad];
      dispatchEvent(new Event("gamepadconnected"));
    },
    { buttons, axes, mapping },
  );
  await sandbox.waitForRender();
}

test("a gamepad holds and releases Exile's keys, and cycles through weapons @core", async ({
  sandbox,
}) => {
  await sandbox.openScene("mine.json", '{"world": "exile", "start": "surface"}');
  const inputs: [buttons: number[], axes: number[], expected: string[]][] = [
    [[0], [-1, 0.2], ["left", "fire"]],
    [
      [7, 14],
      [-1, 0],
      ["left", "weapon-1"],
    ],
    [[14], [0, 0, 0.6, -0.8], ["left", "aim-up"]],
    [[7], [], ["weapon-2"]],
  ];
  for (const [buttons, axes] of inputs) {
    await setGamepad(sandbox, buttons, axes);
    await sandbox.stepTicks(2);
  }
  expect(await sandbox.getRecordedSteps()).toEqual(inputs.map(([, , keys]) => ({ tick: 2, keys })));
});

test("a gamepad flies Elite, ignores unknown axes, and Start plays", async ({ page, sandbox }) => {
  await sandbox.openScene("mine.json", '{"world": "elite", "start": "Lave"}');
  await setGamepad(sandbox, [0, 9], [1, 0, -1, -1], "");
  await sandbox.stepTicks(1);
  expect(await sandbox.getRecordedSteps()).toEqual([{ tick: 1, keys: ["roll-right", "fire"] }]);
  await setGamepad(sandbox, [9]);
  await expect(page.locator("#play")).toHaveText("Pause");
});
