// The engine is embedded in the script, as gzip in base64.
import encodedEngine from "engine-base64";
import { Engine } from "./engine";

let modulePromise: Promise<WebAssembly.Module> | undefined;

async function compileModule(): Promise<WebAssembly.Module> {
  if (!("fromBase64" in Uint8Array))
    throw new Error(
      "beebworld requires Node.js 26 or later, or a browser with Uint8Array.fromBase64.",
    );
  const compressed = new Blob([Uint8Array.fromBase64(encodedEngine)]);
  const stream = compressed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** Returns the engine's module, which is compiled only once. */
export async function getEngineModule(): Promise<WebAssembly.Module> {
  return (modulePromise ??= compileModule());
}

export async function startEngine(): Promise<Engine> {
  return Engine.create(await getEngineModule());
}
