import { defineConfig, type Project } from "@playwright/test";
import { execSync } from "node:child_process";

const findExecutable = (name: string): string => execSync(`command -v ${name}`).toString().trim();

const chromium: Project["use"] = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? findExecutable("chromium-headless-shell"),
    args: ["--disable-gpu", "--disable-quic"],
  },
  // Demos then start paused, so a test controls the tick count.
  contextOptions: { reducedMotion: "reduce" },
};

// An unpatched Firefox, driven by WebDriver BiDi. Playwright is held at 1.64, because from 1.65 it
// always sends emulation.setMediaFeaturesOverride, which Firefox lacks, up to version 157 at least.
const firefox: Project["use"] = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? findExecutable("firefox-esr"),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  },
};

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  // A test that passes only on its second attempt is reported as flaky.
  retries: 1,
  // The frame rate is measured last, when no other test is running.
  projects: [
    { name: "chromium", testIgnore: /frame-rate/, use: chromium },
    { name: "firefox", grep: /@core/, use: firefox },
    {
      name: "speed",
      testMatch: /frame-rate/,
      use: chromium,
      dependencies: ["chromium", "firefox"],
    },
  ],
  use: { viewport: { width: 1366, height: 768 } },
});
