// The file and link buttons, dropped files, and the URL fragment.
import { hashBytes } from "../core/hash";
import { encodeLink } from "../core/links";
import type { Json, NamedBytes } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getErrorMessage } from "../core/messages";
import { getElement } from "../dom";
import type { Loader } from "./loader";

/** The engine has lower limits for most formats; only a joined MMB collection is this large. */
const MAX_FILE_BYTES = 1 << 30;

function downloadFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** Returns five hex digits, so that different downloads have different names. */
const getNameSuffix = (bytes: Uint8Array): string => hashBytes(bytes).slice(-5);

function downloadScene(viewer: Viewer, suffix: string, scene: Json): void {
  const { text } = viewer.engine.sendCommand("format-json", {}, scene);
  downloadFile(
    `${viewer.world}-${suffix}-${getNameSuffix(new TextEncoder().encode(text))}.json`,
    text,
  );
}

async function readFiles(fileList: FileList | null | undefined): Promise<NamedBytes[]> {
  return Promise.all(
    [...(fileList ?? [])].map(async (file) => {
      if (file.size > MAX_FILE_BYTES)
        throw new Error(`${file.name}: larger than the page’s limit of 1 GB`);
      return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    }),
  );
}

export function setUpFiles(viewer: Viewer, loader: Loader): void {
  const input = getElement("file", HTMLInputElement);
  const openFileList = (fileList: FileList | null | undefined): void => {
    readFiles(fileList).then(viewer.wrapAction(loader.openFiles.bind(loader)), (error: unknown) => {
      viewer.showMessage({ text: getErrorMessage(error), isError: true });
    });
  };
  getElement("open").onclick = input.click.bind(input);
  input.onchange = (): void => {
    openFileList(input.files);
    input.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFileList(event.dataTransfer?.files);
    });
  }
  getElement("save").onclick = viewer.wrapAction(() => {
    downloadScene(viewer, `tick-${viewer.timeline.tick}`, viewer.engine.sendCommand("save-scene"));
  });
  getElement("save-run").onclick = viewer.wrapAction(() => {
    downloadScene(viewer, "run", viewer.timeline.toScene());
  });
  getElement("save-game").onclick = viewer.wrapAction(() => {
    const bytes = Uint8Array.fromHex(viewer.engine.sendCommand("save-game").hex);
    // A DFS name has at most seven characters.
    const prefix = viewer.world === "exile" ? "EX" : "E.CM";
    downloadFile(prefix + getNameSuffix(bytes).toUpperCase(), bytes);
  });
  viewer.onRefresh(() => (getElement("save-game").hidden = !viewer.fullGame));
}

async function copyUrl(viewer: Viewer): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    viewer.showMessage({ text: "The link is copied. It opens at exactly this moment." });
  } catch {
    viewer.showMessage({ text: "The link is in the address bar; copy it from there." });
  }
}

/** Opens the URL's fragment, and clears it once the displayed state differs from it. */
export function setUpUrlFragment(viewer: Viewer, loader: Loader, resumed: boolean): void {
  const getStateKey = (): string => `${viewer.actionCount} ${viewer.timeline.stepIndex}`;
  const setFragment = (fragment: string): void => {
    history.replaceState({ shown: true }, "", location.href.replace(/#.*/, "") + fragment);
  };
  let linkedStateKey = "";
  const openCurrentFragment = viewer.wrapAction(() => {
    try {
      if (location.hash) loader.openFragment(location.hash);
      setFragment(location.hash);
    } finally {
      linkedStateKey = getStateKey();
    }
  });
  getElement("link").onclick = viewer.wrapAction(() => {
    viewer.setPlaying(false);
    setFragment(encodeLink(viewer));
    linkedStateKey = getStateKey();
    void copyUrl(viewer);
  });
  viewer.onRefresh(() => {
    if (!linkedStateKey || linkedStateKey === getStateKey()) return;
    setFragment("");
    linkedStateKey = "";
  });
  window.addEventListener("hashchange", openCurrentFragment);
  // After a reload, the stored run already has that state, and its later steps too.
  if (resumed && history.state) linkedStateKey = getStateKey();
  else openCurrentFragment();
}
