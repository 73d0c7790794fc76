// Browser storage. Runs use web storage, which can be written while the page closes. Game files are
// too large for that, and use IndexedDB.
import type { NamedBytes } from "../core/responses";

const STORAGE_NAME = "beebworld";

/** Each load of the page has its own id, so that no tab overwrites another's values. */
const TAB_ID = crypto.getRandomValues(new Uint32Array(2)).join("-");
const TAB_KEYS = ["run", "undo", "redo", "tab"] as const;
export type TabKey = (typeof TAB_KEYS)[number];

/** Release 1 stored one tab's values, whose id is "". */
const formatKey = (key: string, tabId = ""): string =>
  `${STORAGE_NAME}-${key}${tabId && `@${tabId}`}`;

const readJson = (storage: Storage, key: string): unknown =>
  JSON.parse(storage.getItem(key) ?? "null");

/** Returns a value of the tab `tabId` or, without one, a value of this tab before its reload. */
export const readTabValue = (key: TabKey, tabId?: string): unknown =>
  readJson(tabId === undefined ? sessionStorage : localStorage, formatKey(key, tabId));

/** Throws if the quota is exceeded or storage is disabled. */
export function writeTabValue(key: TabKey, value: unknown): void {
  const values = { [key]: value, tab: { id: TAB_ID, time: Date.now() } };
  for (const [name, item] of Object.entries(values)) {
    const text = JSON.stringify(item);
    sessionStorage.setItem(formatKey(name), text);
    localStorage.setItem(formatKey(name, TAB_ID), text);
  }
}

/** Returns false if another tab has removed this tab's values. */
export const hasOwnTabValues = (): boolean => formatKey("run", TAB_ID) in localStorage;

/** Returns the ids of the other tabs, open or closed, that have a stored run, the latest first. */
export function listOtherTabs(): string[] {
  const getTime = (tabId: string): number =>
    (readTabValue("tab", tabId) as { time: number } | null)?.time ?? 0;
  return Object.keys(localStorage)
    .map((key) => key.split("@"))
    .flatMap(([key, tabId = ""]) => (key === formatKey("run") && tabId !== TAB_ID ? [tabId] : []))
    .sort((a, b) => getTime(b) - getTime(a));
}

export function removeTabValues(tabId: string): void {
  for (const key of TAB_KEYS) localStorage.removeItem(formatKey(key, tabId));
}

/** Returns a setting that all tabs share, or null if it is absent or storage is disabled. */
export function readSetting(name: string): unknown {
  try {
    return readJson(localStorage, formatKey(name));
  } catch {
    return null;
  }
}

export function writeSetting(name: string, value: unknown): void {
  try {
    localStorage.setItem(formatKey(name), JSON.stringify(value));
  } catch {
    // Without storage, the setting lasts until the page closes.
  }
}

async function runFileTransaction<Result>(
  createRequest: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const openRequest = indexedDB.open(STORAGE_NAME);
    const handleError = (): void => {
      reject(new Error("This browser will not keep files."));
    };
    openRequest.onerror = handleError;
    openRequest.onupgradeneeded = (): void => {
      openRequest.result.createObjectStore("files", { autoIncrement: true });
    };
    openRequest.onsuccess = (): void => {
      const transaction = openRequest.result.transaction("files", "readwrite");
      const request = createRequest(transaction.objectStore("files"));
      transaction.onabort = handleError;
      transaction.oncomplete = (): void => {
        resolve(request.result);
      };
      openRequest.result.close();
    };
  });
}

export const readStoredFiles = (): Promise<NamedBytes[]> =>
  runFileTransaction((store) => store.getAll() as IDBRequest<NamedBytes[]>);

export const storeFile = (file: NamedBytes): Promise<unknown> =>
  runFileTransaction((store) => store.add(file));

export async function clearStorage(): Promise<void> {
  for (const storage of [sessionStorage, localStorage])
    for (const key of Object.keys(storage))
      if (key.startsWith(`${STORAGE_NAME}-`)) storage.removeItem(key);
  await runFileTransaction((store) => store.clear());
}
