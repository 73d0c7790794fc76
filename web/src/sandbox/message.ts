// The message bar, where the page reports results and errors. It overlaps no other element.
import type { Message, Viewer } from "../core/viewer";
import { createElement, getElement } from "../dom";

const DISPLAY_TIMEOUT_MS = 12_000;
/** Further messages of one action are only counted. */
const MAX_JOINED_MESSAGES = 4;

export function dismissMessage(): void {
  getElement("message").hidden = true;
}

/** Joins the messages of one action, errors first, so that none hides another. */
function joinMessages(messages: Message[]): Message {
  const sorted = messages.toSorted((a, b) => Number(b.isError ?? 0) - Number(a.isError ?? 0));
  const texts = [...new Set(sorted.map(({ text }) => text))];
  const omittedCount = texts.splice(MAX_JOINED_MESSAGES).length;
  return {
    text: texts.join(" ") + (omittedCount ? ` (And ${omittedCount} more.)` : ""),
    isError: sorted[0]?.isError,
    buttons: sorted.flatMap(({ buttons = [] }) => buttons),
    isCurrent: () => sorted.every(({ isCurrent }) => isCurrent?.() ?? true),
  };
}

function renderMessage(viewer: Viewer, { text, isError = false, buttons = [] }: Message): void {
  getElement("message-text").textContent = text;
  getElement("message").classList.toggle("error", isError);
  getElement("message").hidden = false;
  getElement("message-buttons").replaceChildren(
    ...buttons.map(({ label, callback }) => {
      const onclick = viewer.wrapAction(() => {
        dismissMessage();
        callback();
      });
      return createElement("button", { onclick }, label);
    }),
  );
}

/**
 * A message is shown until the next successful action or, if it has buttons, the next scene. One
 * that is not an error also times out.
 */
export function setUpMessages(viewer: Viewer): void {
  const element = getElement("message");
  let timer = 0;
  let actionMessages: Message[] = [];
  let undrawnMessages: Message[] = [];
  let isOutdated = (): boolean => false;
  getElement("message-close").onclick = dismissMessage;
  new ResizeObserver(() => {
    document.body.style.setProperty("--message-height", `${element.offsetHeight}px`);
  }).observe(element);

  viewer.showMessage = (newMessage): void => {
    actionMessages.push(newMessage);
    undrawnMessages = actionMessages;
    const message = joinMessages(actionMessages);
    const hasButtons = Boolean(message.buttons?.length);
    renderMessage(viewer, message);
    clearTimeout(timer);
    if (!message.isError) timer = window.setTimeout(dismissMessage, DISPLAY_TIMEOUT_MS);
    // The rest of the action that showed the message must not dismiss it.
    isOutdated = (): boolean => false;
    queueMicrotask(() => {
      const { actionCount, generation } = viewer;
      actionMessages = [];
      isOutdated = (): boolean =>
        message.isCurrent?.() === false ||
        (hasButtons ? viewer.generation > generation : viewer.actionCount > actionCount);
    });
  };
  viewer.onRefresh(() => {
    if (isOutdated()) dismissMessage();
    // A message that another component raises in this refresh results from the same action.
    actionMessages = element.hidden ? [] : undrawnMessages;
    queueMicrotask(() => ([actionMessages, undrawnMessages] = [[], []]));
  });
}
