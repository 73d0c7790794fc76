// Prints the frame rate with sixteen objects and every overlay. It is measured, not asserted.
import { expect, test } from "./fixture";

test("measures the frame rate", async ({ page, sandbox }) => {
  await sandbox.openDemo("exile", "bench-cavern");
  const scene = await sandbox.downloadJson();
  scene.objects.push({ slot: 0, type: "player", x: 34800, y: 23400 });
  await sandbox.openScene("sixteen.json", JSON.stringify(scene));
  await expect(page.locator("#slots button:enabled")).toHaveCount(16);
  for (const checkbox of await page.locator("#overlays input").all()) await checkbox.check();
  // At 4× speed, every frame has a new tick to draw.
  await page.selectOption("#speed", "4");
  await page.click("#play");
  const intervals = await page.evaluate(async () => {
    const times: number[] = [];
    while (times.length <= 240) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, i) => time - times[i]);
  });
  expect(await sandbox.getTick()).toBeGreaterThan(0);
  const rate = (1000 * intervals.length) / intervals.reduce((sum, interval) => sum + interval);
  console.log(
    `${rate.toFixed(1)} frames a second; the slowest took ${Math.max(...intervals).toFixed(1)} ms`,
  );
});
