// Builds the sandbox, the script for <beeb-world>, the manual and the npm package.
// Usage: node build.ts DIRECTORY, where DIRECTORY/wasm contains the engines.
import { build, type BuildOptions } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildManual, renderEmbeddedTour } from "./manual.ts";

const outputDirectory = process.argv[2] ?? "../build";
const readText = (path: string): string => readFileSync(path, "utf8");
const licences = `beebworld, then fflate:\n${readText("../LICENSE")}\n${readText("node_modules/fflate/LICENSE")}`;

/** `textModules` has the contents of the modules that src/text-modules.d.ts declares. */
async function bundleEntry(
  entryPath: string,
  textModules: Record<string, string> = {},
  extraOptions: BuildOptions = {},
): Promise<string> {
  const { outputFiles = [] } = await build({
    entryPoints: [`src/${entryPath}`],
    bundle: true,
    minify: true,
    write: false,
    target: "es2025",
    plugins: [
      {
        name: "text-modules",
        setup(builder) {
          builder.onResolve({ filter: /^[\w-]+$/ }, ({ path }) =>
            path in textModules ? { path, namespace: "text" } : undefined,
          );
          builder.onLoad({ filter: /./, namespace: "text" }, ({ path }) => ({
            contents: textModules[path],
            loader: path === "sandbox-features" ? "js" : "text",
            resolveDir: ".",
          }));
        },
      },
    ],
    ...extraOptions,
  });
  return outputFiles[0]?.text ?? "";
}

function embedEngine(name: string): Record<string, string> {
  const wasm = readFileSync(`${outputDirectory}/wasm/${name}.wasm`);
  return { "engine-base64": gzipSync(wasm, { level: 9 }).toBase64() };
}

/** Writes `text` atomically. Throws unless it is smaller than `sizeLimit` bytes. */
function writeOutput(name: string, text: string, sizeLimit = Infinity): void {
  const [path, size] = [`${outputDirectory}/${name}`, Buffer.byteLength(text)];
  if (size >= sizeLimit)
    throw new Error(`${path} would have ${size} bytes; the limit is ${sizeLimit}`);
  writeFileSync(`${path}.part`, text);
  renameSync(`${path}.part`, path);
  if (sizeLimit < Infinity) console.log(`Wrote ${path} (${Math.round(size / 1000)} kB)`);
}

/** Returns a module whose default export lists that of each module in src/features. */
function generateFeatureList(): string {
  const paths = globSync("src/features/*.ts").sort();
  const imports = paths.map((path, i) => `import feature${i} from "./${path}";`);
  return `${imports.join("")} export default [${paths.map((_, i) => `feature${i}`).join()}];`;
}

/** Returns the script of each src/features/NAME/worker.ts, as the text module NAME-worker. */
async function bundleWorkers(): Promise<Record<string, string>> {
  const entries = globSync("features/*/worker.ts", { cwd: "src" }).map(
    async (path) => [`${path.split(/[/\\]/)[1]}-worker`, await bundleEntry(path)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

async function buildSandbox(): Promise<void> {
  const stylePaths = ["sandbox/style.css", ...globSync("features/*.css", { cwd: "src" }).sort()];
  const style = (await Promise.all(stylePaths.map(async (path) => bundleEntry(path)))).join("");
  const modules = {
    ...embedEngine("sandbox"),
    ...(await bundleWorkers()),
    "sandbox-features": generateFeatureList(),
    "exile-tour": renderEmbeddedTour("exile"),
    "elite-tour": renderEmbeddedTour("elite"),
  };
  const script = await bundleEntry("sandbox/main.ts", modules);
  const page = readText("index.html")
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script>${script}</script>\n<!-- ${licences}-->`);
  writeOutput("sandbox.html", page, 1_000_000);
}

async function buildWidget(): Promise<void> {
  const style = await bundleEntry("widget/widget.css");
  const textModules = { ...embedEngine("widget"), "widget-style": style };
  const script = await bundleEntry("widget/main.ts", textModules);
  writeOutput("beebworld.js", `${script}/* ${licences}*/\n`, 450_000);
}

/** Returns the package's declarations, which refer to no other module. */
function generateDeclarations(): string {
  const directory = `${outputDirectory}/declarations`;
  const flags = ["--ignoreConfig", "--noCheck", "--declaration", "--emitDeclarationOnly"];
  const paths = ["--rootDir", "src", "--outDir", directory, "src/package/index.ts"];
  execFileSync("node_modules/.bin/tsc", [...flags, ...paths], { stdio: "inherit" });
  return readText(`${directory}/package/index.d.ts`);
}

async function buildPackage(): Promise<void> {
  const version = /BW_VERSION "(.+)"/.exec(readText("../include/beebworld/base.h"))?.[1];
  const manifest = JSON.parse(readText("src/package/manifest.json")) as object;
  const script = await bundleEntry("package/index.ts", embedEngine("sandbox"), { format: "esm" });
  mkdirSync(`${outputDirectory}/package`, { recursive: true });
  writeOutput("package/package.json", JSON.stringify({ ...manifest, version }, null, 2));
  writeOutput("package/index.js", script);
  writeOutput("package/index.d.ts", generateDeclarations());
  writeOutput("package/beebworld.d.ts", "// Importing this defines <beeb-world>.\nexport {};\n");
  writeOutput("package/LICENSE", licences);
  cpSync("src/package/README.md", `${outputDirectory}/package/README.md`);
  for (const name of ["beebworld.js", "sandbox.html", "manual"])
    cpSync(`${outputDirectory}/${name}`, `${outputDirectory}/package/${name}`, { recursive: true });
}

await Promise.all([buildSandbox(), buildWidget()]);
buildManual(
  `${outputDirectory}/manual`,
  await bundleEntry("manual.css"),
  await bundleEntry("manual-search.ts"),
);
await buildPackage();
