// Runs one search in an engine of its own. It receives a SearchRequest, and then perhaps "stop".
import { Engine } from "../../core/engine";
import { describeError } from "../../core/messages";
import { BUILT_IN } from "../../core/recording";
import type { SearchReport, SearchRequest } from "./messages";

const REPORT_PERIOD_MS = 100;
let shouldStop = false;

function sendReport(report: SearchReport): void {
  postMessage(report);
}

async function runSearch(request: SearchRequest): Promise<void> {
  const { module, gameFiles, scene, goal, maxTicks } = request;
  const engine = await Engine.create(module);
  for (const { name, bytes } of gameFiles)
    engine.sendCommand("add-game", { name, allowBuiltInData: true }, bytes);
  engine.sendCommand("load-scene", { useGames: scene.data !== BUILT_IN }, scene);
  engine.sendCommand("start-search", { maxTicks }, goal);
  const runRounds = (): void => {
    const deadline = performance.now() + REPORT_PERIOD_MS;
    let progress;
    do progress = engine.sendCommand("continue-search", { stop: shouldStop });
    while (!progress.route && performance.now() < deadline);
    sendReport(progress);
    // Returning to the event loop lets "stop" arrive.
    if (!progress.route) setTimeout(runRounds);
  };
  runRounds();
}

addEventListener("message", ({ data }: MessageEvent<SearchRequest | "stop">) => {
  if (data === "stop") shouldStop = true;
  else
    runSearch(data).catch((error: unknown) => {
      sendReport({ error: describeError(error) });
    });
});
