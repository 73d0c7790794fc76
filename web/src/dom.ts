// DOM helpers. Text is always inserted as text, never as markup.

export function getElement<Element extends HTMLElement>(
  id: string,
  elementClass: new () => Element,
): Element;
export function getElement(id: string): HTMLElement;
export function getElement(
  id: string,
  elementClass: new () => HTMLElement = HTMLElement,
): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof elementClass)) throw new Error(`The page has no #${id}`);
  return element;
}

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Sets the text of `element` only if it differs, which avoids a layout on most frames. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setPressed(button: HTMLElement, pressed: boolean): void {
  if (button.ariaPressed !== String(pressed)) button.ariaPressed = String(pressed);
}

export function setOptions(
  select: HTMLSelectElement,
  options: [string, string][],
  fallback: string,
): void {
  const selected = options.some(([value]) => value === select.value) ? select.value : fallback;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.value = selected;
}

/** Returns a function that calls `onChange` only if `key` differs from that of its last call. */
export function createChangeDetector(): (key: unknown, onChange: () => void) => void {
  let previous: string | undefined;
  return (key, onChange) => {
    const current = JSON.stringify(key);
    if (current !== previous) onChange();
    previous = current;
  };
}

export function formatHex(value: number, digits: number): string {
  return "&" + value.toString(16).toUpperCase().padStart(digits, "0");
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Returns `fragments` as nodes, with a <mark> around each run for which `isChanged` is true. */
export function markChanges(
  fragments: string[],
  isChanged: (index: number) => boolean,
): (Node | string)[] {
  const runs: { text: string; mark: boolean }[] = [];
  fragments.forEach((text, index) => {
    const [previous, mark] = [runs.at(-1), isChanged(index)];
    if (previous?.mark === mark) previous.text += text;
    else runs.push({ text, mark });
  });
  return runs.map(({ text, mark }) => (mark ? createElement("mark", {}, text) : text));
}

/** Creates a button that displays `symbol`, with `name` as its accessible name and tooltip. */
export function createLabelledButton(
  id: string,
  symbol: string,
  name: string,
  onclick: () => void,
): HTMLElement {
  return createElement("button", { id, ariaLabel: name, title: name, onclick }, symbol);
}

export const prefersReducedMotion = (): boolean =>
  matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `callback` on each frame with the elapsed seconds. Returns a function that stops it. */
export function startFrameLoop(callback: (seconds: number) => void): () => void {
  let previous: number | undefined;
  let requestId = requestAnimationFrame(function handleFrame(current) {
    requestId = requestAnimationFrame(handleFrame);
    callback((current - (previous ?? current)) / 1000);
    previous = current;
  });
  return () => {
    cancelAnimationFrame(requestId);
  };
}
