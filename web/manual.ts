// Builds the manual as HTML, where each <beeb-world> replaces the image that it encloses.
import { Marked, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { ManualSection } from "./src/manual-search.ts";

const DOCS_DIRECTORY = "../docs";

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token): void {
    if (token.type !== "link") return;
    const link = token as Tokens.Link;
    link.href = link.href.replace(/^([\w-]+)\.md(#|$)/, "$1.html$2");
  },
  renderer: {
    // Links to the rest of the repository become text, since the manual is distributed alone.
    link({ href, tokens }): string | false {
      return href.startsWith("../") && this.parser.parseInline(tokens);
    },
  },
});

/** Embeds each scene file in its element, since a page opened from disk cannot fetch files. */
function inlineScenes(html: string): string {
  return html.replace(
    /<beeb-world scene="([^"]+\.json)"([^>]*)>/g,
    (_, path: string, attributes: string) =>
      `<beeb-world${attributes}><script type="application/json">${readFileSync(`${DOCS_DIRECTORY}/${path}`, "utf8")}</script>`,
  );
}

/** Markdown would treat a tag that spans lines as text in a paragraph, and close it there. */
const joinWidgetTags = (source: string): string =>
  source.replace(/^<beeb-world(?:"[^"]*"|[^">])*>/gm, (tag) => tag.replace(/\s*\n\s*/g, " "));

function renderBody(pageName: string): string {
  const source = readFileSync(`${DOCS_DIRECTORY}/${pageName}.md`, "utf8");
  const html = inlineScenes(markdown.parse(joinWidgetTags(source), { async: false }));
  // These may scroll, which the keyboard can do only if they can have the focus.
  return html.replace(/<(pre|table)>/g, '<$1 tabindex="0">').replaceAll("<th></th>", "<td></td>");
}

/** Returns a tour for the sandbox, which may be copied alone, so it refers to no other file. */
export const renderEmbeddedTour = (pageName: string): string =>
  renderBody(pageName)
    .replace(
      /<h2[^>]*>Where next[^]*|<p><code>make sandbox[^]*?<\/p>|<p><img[^>]*><\/p>|<\/?a\b[^>]*>/g,
      "",
    )
    .replace(/(<h\d) id="[^"]*"/g, "$1");

const stripTags = (html: string): string =>
  html
    .replace(/<script[^]*?<\/script>|<[^>]*>/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** Returns the page's introduction, then a section for each heading. */
function listSections(pageName: string, body: string): ManualSection[] {
  const matches = [
    ...body.matchAll(/<h[1-3] id="([^"]*)">(.*?)<\/h[1-3]>([^]*?)(?=<h[1-3] id=|$)/g),
  ];
  return matches.map(([, id = "", heading = "", text = ""], index) => ({
    url: `${pageName}.html${index ? `#${id}` : ""}`,
    page: stripTags(matches[0]?.[2] ?? ""),
    heading: stripTags(heading),
    text: stripTags(text),
  }));
}

function renderContents(pages: ManualSection[][]): string {
  const renderLink = ({ url, heading }: ManualSection): string => `<a href="${url}">${heading}</a>`;
  const items = pages.map((sections) => {
    const [title = "", ...headings] = sections.map(renderLink);
    return `<li>${title} <small>${headings.join(" · ")}</small></li>`;
  });
  return `<h1>The manual</h1>
<p id="result-count" role="status"></p><ol id="results"></ol>
<ul id="contents">${items.join("\n")}</ul>
<script type="application/json" id="sections">${JSON.stringify(pages.flat())}</script>
<script src="search.js"></script>`;
}

function renderPage(body: string, style: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/<h1[^>]*>(.*?)<\/h1>/.exec(body)?.[1] ?? ""} · beebworld</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<nav><a href="index.html">Contents</a> <a href="exile.html">Exile</a> <a href="elite.html">Elite</a> <a href="../sandbox.html">Sandbox</a>
<form action="index.html" role="search"><input id="query" type="search" name="q" placeholder="Search" aria-label="Search the manual"></form></nav>
<main>
${body}</main>
${body.includes("<beeb-world") ? '<script src="../beebworld.js"></script>' : ""}
</html>
`;
}

/** Returns the pages' names: the tours, then those that the README lists, in its order. */
function listPageNames(): string[] {
  const names = globSync("*.md", { cwd: DOCS_DIRECTORY })
    .sort()
    .map((name) => name.replace(/\.md$/, ""));
  const linkedNames =
    readFileSync("../README.md", "utf8").match(/(?<=docs\/)[\w-]+(?=\.md)/g) ?? [];
  return [...new Set(["exile", "elite", ...linkedNames, ...names])].filter((name) =>
    names.includes(name),
  );
}

export function buildManual(outputDirectory: string, style: string, searchScript: string): void {
  rmSync(outputDirectory, { recursive: true, force: true });
  cpSync(DOCS_DIRECTORY, outputDirectory, {
    recursive: true,
    filter: (path) => !path.endsWith(".md"),
  });
  const pages = listPageNames().map((name) => {
    const body = renderBody(name);
    writeFileSync(`${outputDirectory}/${name}.html`, renderPage(body, style));
    return listSections(name, body);
  });
  writeFileSync(`${outputDirectory}/index.html`, renderPage(renderContents(pages), style));
  writeFileSync(`${outputDirectory}/search.js`, searchScript);
  console.log(`Wrote ${outputDirectory}: begin at index.html`);
}
