// Each part's share of the budget, in the order in which the agent gets them.
import { count } from "../src/presentation";
import type { Compiled } from "../src/protocol";
import { open } from "./channel";

export function TokenBar({ compiled: { parts, tools, total, budget, prefix_tokens } }: { compiled: Compiled }) {
  const segments = [...parts, ...tools.map((tool) => ({ ...tool, layer: "tools", line: 1 }))];
  const share = (tokens: number) => `${(100 * tokens) / Math.max(total, budget ?? 0, 1)}%`;
  const layers = Map.groupBy(segments, ({ layer }) => layer);
  return (
    <>
      <div class="bar">
        {segments.map((segment) => {
          const label = `${segment.source}: ${count(segment.tokens)} tokens, ${segment.layer}`;
          return (
            <button
              data-layer={segment.layer}
              style={{ width: share(segment.tokens) }}
              title={label}
              aria-label={label}
              tabIndex={-1}
              onClick={() => open(segment)}
            />
          );
        })}
        {budget !== null && total > budget && <div class="excess" style={{ left: share(budget) }} />}
      </div>
      {prefix_tokens > 0 && <div class="bracket" style={{ width: share(prefix_tokens) }} />}
      <ul class="legend">
        {prefix_tokens > 0 && (
          <li class="prefix">
            cacheable prefix <b>{count(prefix_tokens)}</b>
          </li>
        )}
        {[...layers].map(([layer, members]) => (
          <li data-layer={layer}>
            {layer} <b>{count(members.reduce((sum, { tokens }) => sum + tokens, 0))}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
