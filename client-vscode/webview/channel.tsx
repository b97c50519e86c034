// A page's line to the extension.
import { type ComponentChild, render } from "preact";
import type { FromPage, ToPage } from "../src/protocol";
import "./page.css";

const extension = acquireVsCodeApi();

export function send(message: FromPage): void {
  extension.postMessage(message);
}

export function open({ uri, line }: { uri: string | null; line: number }): void {
  if (uri) send({ type: "open", place: { uri, line } });
}

/** Draws each message from the extension, in place, so that scrolling and folds survive an edit. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it names what the extension sends
export function drawMessages<Content>(draw: (content: Content) => ComponentChild): void {
  const show = (page: ComponentChild) => render(page, document.body);
  window.addEventListener("message", ({ data }: MessageEvent<ToPage<Content>>) =>
    show("content" in data ? draw(data.content) : <p class="notice error">{data.failure}</p>),
  );
  show(<p class="notice">Waiting for the server…</p>);
  send({ type: "ready" });
}
