import { useState } from "preact/hooks";
import { count } from "../src/presentation";
import type { Compiled, Preview } from "../src/protocol";
import { drawMessages, open, send } from "./channel";
import { Choices } from "./Choices";
import { Parts } from "./Parts";
import { TokenBar } from "./TokenBar";
import "./preview.css";

drawMessages((preview: Preview) => <PreviewPage preview={preview} />);

function PreviewPage({ preview }: { preview: Preview }) {
  const [raw, setRaw] = useState(false);
  const { compiled, failure } = preview;
  return (
    <>
      <Choices preview={preview} />
      {failure && <p class="notice error">{failure}</p>}
      {compiled && (
        <>
          <header>
            <div class="headline">
              <Total compiled={compiled} />
              <div class="switch" role="group" aria-label="View">
                <button aria-pressed={!raw} onClick={() => setRaw(false)}>
                  Rendered
                </button>
                <button aria-pressed={raw} onClick={() => setRaw(true)}>
                  Raw
                </button>
              </div>
              <CopyButton compiled={compiled} />
            </div>
            <TokenBar compiled={compiled} />
          </header>
          <main>
            <Notices compiled={compiled} />
            <Parts compiled={compiled} raw={raw} />
          </main>
        </>
      )}
    </>
  );
}

function Total({ compiled: { total, budget, tokenizer, errors } }: { compiled: Compiled }) {
  const excess = budget === null ? 0 : total - budget;
  return (
    <p class="total">
      <strong>{count(total)}</strong> {budget !== null && `of ${count(budget)} `}tokens{" "}
      <span class="quiet">{tokenizer}</span> {excess > 0 && <span class="alarm">{count(excess)} over budget</span>}{" "}
      {errors.length > 0 && <span class="alarm">incomplete</span>}
    </p>
  );
}

function CopyButton({ compiled: { text, errors } }: { compiled: Compiled }) {
  const [copied, setCopied] = useState(false);
  const copy = () => {
    send({ type: "copy", text });
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  // Once pasted, a partial context would look whole.
  const broken = errors.length > 0;
  return (
    <button
      class="copy"
      disabled={broken}
      title={broken ? "Fix the errors first" : "Copy the exact text"}
      onClick={copy}
    >
      {copied ? "Copied" : "Copy"}
    </button>
  );
}

function Notices({ compiled: { errors, notes } }: { compiled: Compiled }) {
  return (
    <>
      {errors.length > 0 && (
        <div class="notice error" role="alert">
          <strong>This does not compile, so the agent gets none of it.</strong>
          {errors.map((error) => (
            <button class="link" title="Go to the source" onClick={() => open(error)}>
              {error.message}
            </button>
          ))}
        </div>
      )}
      {notes.map((note) => (
        <p class="notice warning">{note}</p>
      ))}
    </>
  );
}
