// The <beeb-world> element. Each has its own engine, started when it first becomes visible.
import css from "widget-style";
import { startEngine } from "../core/embedded";
import { Viewer } from "../core/viewer";
import { describeError } from "../core/messages";
import { createElement, startFrameLoop } from "../dom";
import { Widget } from "./widget";
import { ATTRIBUTES, WidgetOptions } from "./options";

class BeebWorld extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  #intersectionObserver: IntersectionObserver | undefined;
  #stopFrameLoop: (() => void) | undefined;
  #widget: Widget | undefined;
  /** Incremented when an attribute changes. */
  #revision = 0;
  #builtRevision = -1;

  constructor() {
    super();
    // Tab stops here, which scrolls the element into view and so starts it.
    this.#root.append(
      createElement("div", { id: "figure", tabIndex: 0, role: "img", ariaLabel: "A live figure" }),
    );
  }

  /** A style sheet and an observer belong to one document, and the element may have changed its. */
  connectedCallback(): void {
    const { CSSStyleSheet, IntersectionObserver } = this.ownerDocument.defaultView ?? window;
    const style = new CSSStyleSheet();
    style.replaceSync(css);
    if (this.ownerDocument.defaultView) this.#root.adoptedStyleSheets = [style];
    this.#intersectionObserver = new IntersectionObserver((entries) => {
      this.#setInView(entries.at(-1)?.isIntersecting ?? false);
    });
    this.#intersectionObserver.observe(this);
  }

  disconnectedCallback(): void {
    this.#intersectionObserver?.disconnect();
    this.#setInView(false);
    this.#widget?.stopSound();
  }

  attributeChangedCallback(): void {
    this.#revision++;
  }

  #setInView(inView: boolean): void {
    this.#stopFrameLoop?.();
    this.#stopFrameLoop = inView ? startFrameLoop(this.#renderFrame.bind(this)) : undefined;
  }

  #renderFrame(seconds: number): void {
    // A scene inside the element may not have been parsed yet.
    const ready = this.hasAttribute("scene") || document.readyState !== "loading";
    if (ready && this.#builtRevision !== this.#revision)
      void this.#buildWidget((this.#builtRevision = this.#revision));
    this.#widget?.renderFrame(seconds);
  }

  #setContent(content: HTMLElement): void {
    const hasFocus = this.#root.activeElement !== null;
    this.#root.replaceChildren(content);
    if (hasFocus)
      (content.querySelector<HTMLElement>("#view") ?? content).focus({ preventScroll: true });
  }

  async #buildWidget(revision: number): Promise<void> {
    const options = new WidgetOptions(this);
    this.#widget?.stopSound();
    this.#widget = undefined;
    try {
      options.checkAttributeNames();
      const [engine, source] = await Promise.all([startEngine(), options.loadSource()]);
      if (revision !== this.#revision) return;
      const viewer = new Viewer(engine);
      this.#widget = new Widget(viewer, options.createRun(viewer, source), options);
      this.#setContent(this.#widget.element);
    } catch (error) {
      if (revision !== this.#revision) return;
      const text = `<beeb-world>: ${describeError(error)}`;
      this.#setContent(createElement("p", { id: "failure", role: "alert", tabIndex: -1 }, text));
    }
  }
}

if (!customElements.get("beeb-world")) customElements.define("beeb-world", BeebWorld);
