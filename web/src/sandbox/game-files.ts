// Adds the user's game files to the engine, and shows which data is in use.
import { hashBytes } from "../core/hash";
import { BUILT_IN } from "../core/recording";
import type { GameSetEntry, NamedBytes } from "../core/responses";
import type { Viewer } from "../core/viewer";
import { getGameTitle } from "../core/messages";
import { getElement, setText, createChangeDetector } from "../dom";
import { storeFile } from "./storage";

const isSameFile = (a: NamedBytes, b: NamedBytes): boolean =>
  a.name === b.name &&
  a.bytes.length === b.bytes.length &&
  a.bytes.every((byte, i) => byte === b.bytes[i]);

/** A scene in the user's files, such as a saved game or an emulator's state. */
export interface SavedState {
  /** Derived from the file's contents, so it is the same after a reload. */
  key: string;
  /** Its name, which the engine numbers if an earlier one has the same. */
  label: string;
  file: NamedBytes;
  /** Its index in `gameSet.scenes`, to which files only append. */
  sceneIndex: number;
}

export class GameFiles {
  files: NamedBytes[] = [];
  savedStates: SavedState[] = [];

  constructor(private readonly viewer: Viewer) {
    const onSceneChange = createChangeDetector();
    viewer.onRefresh(() => {
      onSceneChange([viewer.generation, viewer.gameSet.games.length], () => {
        setText(getElement("data-source"), this.describeDataSource());
      });
    });
  }

  /** Adds `file` and stores it in the browser. Returns false if it has no game or scene. */
  addAndStore(file: NamedBytes): boolean {
    if (this.files.some((existing) => isSameFile(existing, file))) return true;
    try {
      this.addFile(file);
    } catch {
      return false;
    }
    storeFile(file).catch(() => {
      const text = `This browser will not keep ${file.name}: open it again after a reload.`;
      this.viewer.showMessage({ text, isError: true });
    });
    return true;
  }

  listSavedStates(file: NamedBytes): SavedState[] {
    const addedFile = this.files.find((existing) => isSameFile(existing, file));
    return this.savedStates.filter((state) => state.file === addedFile);
  }

  getSceneEntry({ sceneIndex }: SavedState): GameSetEntry {
    return this.viewer.gameSet.scenes[sceneIndex] as GameSetEntry;
  }

  /** Adds `files`, which an earlier visit stored. */
  addStoredFiles(files: NamedBytes[]): void {
    for (const file of files) this.viewer.wrapAction(this.addFile.bind(this))(file);
  }

  /** Removes every file from the engine. `onReset` must open a scene. */
  async removeAll(onReset: () => void): Promise<void> {
    await this.viewer.engine.resetInstance(() => {
      this.files = [];
      this.savedStates = [];
      this.viewer.gameSet = { games: [], scenes: [] };
      onReset();
    });
  }

  private addFile(file: NamedBytes): void {
    this.viewer.gameSet = this.viewer.engine.sendCommand(
      "add-game",
      { name: file.name, allowBuiltInData: true, allowLevel: false },
      file.bytes,
    );
    this.files = [...this.files, file];
    const { scenes } = this.viewer.gameSet;
    const firstIndex = this.savedStates.length;
    const hash = scenes.length > firstIndex ? hashBytes(file.bytes) : "";
    scenes.slice(firstIndex).forEach(({ name: label }, i) => {
      this.savedStates.push({ key: `${hash}/${i}`, label, file, sceneIndex: firstIndex + i });
    });
  }

  private describeDataSource(): string {
    const { world, timeline } = this.viewer;
    const [game, assets] = [
      getGameTitle(timeline.start),
      world === "exile" ? "map and sprites" : "ships",
    ];
    if ("map" in timeline.start) return "This scene has its own level, made in Tiled.";
    return timeline.data === BUILT_IN
      ? `Built-in data. Drop in your ${game} for the real ${assets}.`
      : `The real ${assets}, from your copy of ${game}.`;
  }
}
