// The fixture that drives the page. Any console error or network request fails a test.
import { test as base, expect, type Page, type TestInfo } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve as resolvePath } from "node:path";
import { pathToFileURL } from "node:url";

export const buildDirectory = resolvePath(process.env.BEEBWORLD_BUILD ?? "../build");
export const sandboxUrl = pathToFileURL(`${buildDirectory}/sandbox.html`).href;
export const gamePaths = (process.env.BEEBWORLD_GAME ?? "").split(":").filter(Boolean);

export function runCommand(args: string[], input?: string) {
  const env = { ...process.env, BEEBWORLD_GAME: "" };
  return execFileSync(`${buildDirectory}/beebworld`, args, {
    input,
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export function requireGameFile(title: string) {
  const gamePath = gamePaths.find((path) => runCommand(["info", path]).includes(title));
  test.skip(!gamePath, `needs ${title} in BEEBWORLD_GAME`);
  return gamePath ?? "";
}

/** Returns the path of one of the discs of Exile's saved games. */
export function requireSaveDisc(name: string) {
  const directory = process.env.BEEBWORLD_SAVES ?? "";
  const path = [`${directory}/${name}`, `${directory}/../${name}`].find(existsSync);
  test.skip(!directory || !path, `needs ${name} in BEEBWORLD_SAVES`);
  return path ?? "";
}

export async function loadArticle(page: Page, info: TestInfo, body: string) {
  const path = info.outputPath("article.html");
  const scriptUrl = pathToFileURL(`${buildDirectory}/beebworld.js`).href;
  writeFileSync(
    path,
    `<!doctype html><script src="${scriptUrl}"></script><body style="margin: 0">${body}`,
  );
  await page.goto(pathToFileURL(path).href);
  return page.locator("beeb-world");
}

export const getManualUrl = (pageName: string) =>
  pathToFileURL(`${buildDirectory}/manual/${pageName}.html`).href;

export class SandboxDriver {
  constructor(readonly page: Page) {}

  async waitForRender() {
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  /** The page starts asynchronously, and ignores input until its first frame. */
  async waitForStart() {
    await this.page.waitForSelector("#demos button");
    await this.waitForRender();
  }

  async openPage(url = sandboxUrl) {
    await this.page.goto(url);
    await this.waitForStart();
  }

  async clickAndRender(selector: string) {
    await this.page.click(selector);
    await this.waitForRender();
  }

  async waitForStoredFiles(expectedCount: number) {
    const countStoredFiles = () =>
      this.page.evaluate(async () => {
        const opening = indexedDB.open("beebworld");
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const counting = opening.result.transaction("files").objectStore("files").count();
        await new Promise((resolve) => (counting.onsuccess = resolve));
        return counting.result;
      });
    await expect.poll(countStoredFiles).toBe(expectedCount);
  }

  async clearStorage() {
    await this.clearMessage();
    await this.page.click("#forget");
    await expect(this.page.locator("#message")).toContainText("keeps none");
    await this.waitForRender();
  }

  /** Removes the last message's text, which a later wait could otherwise match. */
  private async clearMessage() {
    await this.page.evaluate(() => document.getElementById("message-text")?.replaceChildren());
  }

  async openDemo(world: string, name: string) {
    await this.page.click(`#world-${world}`);
    await this.page.click(`#demos [name=${name}]`);
    await this.waitForRender();
  }

  async stepTicks(ticks: number) {
    await this.page.evaluate((count) => {
      for (let i = 0; i < count; i++) document.getElementById("step")?.click();
    }, ticks);
    await this.waitForRender();
  }

  async holdKeys(keys: string[], ticks: number) {
    await this.page.focus("#view");
    for (const key of keys) await this.page.keyboard.down(key);
    await this.stepTicks(ticks);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  async seekStep(stepIndex: number) {
    await this.waitForRender();
    await this.page.fill("#timeline", String(stepIndex));
    await this.waitForRender();
  }

  locateField(path: string) {
    return this.page.getByRole("textbox", { name: path, exact: true });
  }

  async getFieldValue(path: string) {
    await this.waitForRender();
    return Number(await this.locateField(path).inputValue());
  }

  async setFieldValue(path: string, value: string) {
    await this.waitForRender();
    await this.locateField(path).fill(value);
    await this.locateField(path).press("Enter");
    await this.waitForRender();
  }

  async getTick() {
    await this.waitForRender();
    return Number((await this.page.textContent("#tick"))?.replace("tick ", ""));
  }

  /**
   * Intercepts the blob, because Firefox reports no download to Playwright, and Chromium drops
   * those after the tenth in a second.
   */
  async downloadText(button = "#save") {
    await this.waitForRender();
    const pendingDownload = await this.page.evaluateHandle(() => {
      const { promise: text, resolve } = Promise.withResolvers<string>();
      const createObjectURL = URL.createObjectURL.bind(URL);
      URL.createObjectURL = (blob) => (resolve((blob as Blob).text()), "#");
      HTMLAnchorElement.prototype.click = () => {
        Reflect.deleteProperty(HTMLAnchorElement.prototype, "click");
        URL.createObjectURL = createObjectURL;
      };
      return { text };
    });
    await this.page.click(button);
    return pendingDownload.evaluate(({ text }) => text);
  }

  async downloadJson(button = "#save") {
    return JSON.parse(await this.downloadText(button));
  }

  async openFile(name: string, content: string | Buffer) {
    await this.page.setInputFiles("#file", {
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    });
  }

  /** Opens a file, which is read asynchronously, and waits until its scene is displayed. */
  async openScene(name: string, content: string | Buffer) {
    await this.openFile(name, content);
    await expect(this.page.locator("#caption")).toContainText(name);
  }

  async downloadFile(button: string) {
    const pendingDownload = this.page.waitForEvent("download");
    await this.page.click(button);
    const download = await pendingDownload;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Returns the steps of the run so far. */
  async getRecordedSteps(): Promise<Record<string, unknown>[]> {
    return (await this.downloadJson("#save-run")).steps;
  }

  async reloadPage() {
    await this.page.reload();
    await this.waitForStart();
  }

  async openGame(path: string | string[]) {
    await this.clearMessage();
    await this.page.setInputFiles("#file", path);
    await expect(this.page.locator("#message")).toContainText("Loaded");
    await this.waitForRender();
  }

  async copyLink() {
    await this.clearMessage();
    await this.page.click("#link");
    await expect(this.page.locator("#message")).toContainText("The link is");
    return this.page.evaluate(() => location.href);
  }

  async captureCanvas() {
    await this.waitForRender();
    return this.page.evaluate(() =>
      document.querySelector<HTMLCanvasElement>("#view")?.toDataURL(),
    );
  }

  /** Returns the client point at `deltaX` and `deltaY` from the centre of the canvas. */
  async getCanvasPoint(deltaX = 0, deltaY = 0): Promise<[number, number]> {
    await this.waitForRender();
    await this.page.locator("#view").scrollIntoViewIfNeeded();
    const bounds = await this.page.locator("#view").boundingBox();
    if (!bounds) throw new Error("The picture is not on show");
    return [bounds.x + bounds.width / 2 + deltaX, bounds.y + bounds.height / 2 + deltaY];
  }

  async dragMouse(start: [number, number], offset: [number, number]) {
    const [x, y] = await this.getCanvasPoint(...start);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + offset[0], y + offset[1], { steps: 4 });
    await this.page.mouse.up();
    await this.waitForRender();
  }
}

/**
 * Runs in each page. Messages never time out, so that no result depends on the machine's speed.
 * Each frame is delayed by `frameDelayMs`, which exposes a test that reads before a render.
 */
function controlTimers(frameDelayMs: number) {
  const [startTimer, requestFrame] = [setTimeout.bind(window), requestAnimationFrame.bind(window)];
  Object.assign(window, {
    setTimeout: (callback: () => void, delayMs = 0) =>
      delayMs < 10_000 ? startTimer(callback, delayMs) : 0,
  });
  if (!frameDelayMs) return;
  const pendingIds = new Set<unknown>();
  Object.assign(window, {
    requestAnimationFrame: (callback: FrameRequestCallback) => {
      const runFrame = (time: number) => pendingIds.delete(id) && callback(time);
      const id = startTimer(() => requestFrame(runFrame), frameDelayMs);
      pendingIds.add(id);
      return id;
    },
    cancelAnimationFrame: (id: unknown) => pendingIds.delete(id),
  });
}

export const test = base.extend<{ sandbox: SandboxDriver }>({
  context: async ({ context }, use) => {
    await context.addInitScript(controlTimers, Number(process.env.BEEBWORLD_FRAME_DELAY ?? 0));
    await use(context);
  },
  sandbox: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || errors.push(request.url()),
    );
    const sandbox = new SandboxDriver(page);
    await sandbox.openPage();
    await use(sandbox);
    expect(errors).toEqual([]);
  },
});

export { expect };
