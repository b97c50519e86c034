// The compiled text, part by part, each with its cost and the reason that it is there.
import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { count } from "../src/presentation";
import type { Compiled, Part } from "../src/protocol";
import { open } from "./channel";
import { renderMarkdown } from "./markdown";

/** A part opens with its source, which the heading above it already shows. */
const SOURCE_LINE = /^<!-- source: .* -->\n/;

export function Parts({ compiled: { parts, tools, prefix_tokens }, raw }: { compiled: Compiled; raw: boolean }) {
  const lastOfPrefix = parts.findLast(({ prefix }) => prefix);
  if (!parts.length && !tools.length) return <p class="notice">There are no instructions in this context.</p>;
  return (
    <>
      {parts.map((part) => (
        <Fragment key={`${part.source} ${String(part.prefix)}`}>
          <details class="part" data-layer={part.layer} open>
            <summary>
              <Heading {...part} />
            </summary>
            {raw ? <pre class="raw">{part.text}</pre> : <Rendered text={part.text} />}
          </details>
          {part === lastOfPrefix && (
            <p class="prefix-end">The cacheable prefix ends here, after {count(prefix_tokens)} tokens</p>
          )}
        </Fragment>
      ))}
      {tools.map((tool) => (
        <div class="part" data-layer="tools">
          <Heading
            {...tool}
            layer="tools"
            line={1}
            pointer={false}
            via={["Tools: counted here, but sent by the host"]}
          />
        </div>
      ))}
    </>
  );
}

function Heading(part: Omit<Part, "text" | "prefix">) {
  const openSource = (event: Event) => {
    event.preventDefault();
    open(part);
  };
  return (
    <span class="heading">
      <button class="link source" title="Go to the source" onClick={openSource}>
        {part.source}
      </button>
      <span class="tag">{part.layer}</span>
      {part.pointer && (
        <span class="tag" title="The agent gets the path, and reads the file if it needs it">
          pointer
        </span>
      )}
      <span class="tokens">{count(part.tokens)}</span>
      <span class="via" title="Why this part is here">
        {part.via.length > 0 && `via ${part.via.join(" → ")}`}
      </span>
    </span>
  );
}

function Rendered({ text }: { text: string }) {
  const html = useMemo(() => renderMarkdown(text.replace(SOURCE_LINE, "")), [text]);
  return <div class="rendered" dangerouslySetInnerHTML={{ __html: html }} />;
}
