// Searches the manual from its contents page, which embeds the text of every section.
import { createElement, getElement, markChanges, setText } from "./dom";

/** `page`, `heading` and `text` have no tags, but are escaped as HTML. */
export interface ManualSection {
  url: string;
  page: string;
  heading: string;
  text: string;
}

const EXCERPT = { before: 60, after: 140 };
const HEADING_WEIGHT = 20;

const decodeEntities = (html: string): string =>
  new DOMParser().parseFromString(html, "text/html").body.textContent;

const sections = JSON.parse(getElement("sections").textContent, (_, value: unknown) =>
  typeof value === "string" && value.includes("&") ? decodeEntities(value) : value,
) as ManualSection[];

/** Returns 0 unless every one of `words` is in `section`. */
function scoreSection({ page, heading, text }: ManualSection, words: string[]): number {
  const countWord = (source: string, word: string): number =>
    source.toLowerCase().split(word).length - 1;
  const scores = words.map(
    (word) => HEADING_WEIGHT * countWord(heading, word) + countWord(`${page} ${text}`, word),
  );
  return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 0);
}

function createResult({ url, page, heading, text }: ManualSection, words: string[]): HTMLElement {
  const pattern = new RegExp(`(${words.map((word) => RegExp.escape(word)).join("|")})`, "i");
  const position = Math.max(0, text.search(pattern));
  const fragments = text
    .slice(Math.max(0, position - EXCERPT.before), position + EXCERPT.after)
    .split(pattern);
  return createElement(
    "li",
    {},
    createElement("a", { href: url }, page === heading ? page : `${page}: ${heading}`),
    createElement("small", {}, "…", ...markChanges(fragments, (index) => index % 2 === 1), "…"),
  );
}

function showResults(query: string): void {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const matches = sections
    .map((section) => ({ section, score: scoreSection(section, words) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  getElement("contents").hidden = words.length > 0;
  setText(
    getElement("result-count"),
    words.length ? `Sections with “${query}”: ${matches.length}` : "",
  );
  getElement("results").replaceChildren(
    ...matches.map(({ section }) => createResult(section, words)),
  );
}

const input = getElement("query", HTMLInputElement);
input.value = new URLSearchParams(location.search).get("q") ?? "";
input.oninput = (): void => {
  showResults(input.value);
};
showResults(input.value);
