import type { Core } from "cytoscape";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Graph } from "../src/protocol";
import { drawMessages, open } from "./channel";
import { draw, fit } from "./drawing";
import { colourOf, graphStyle } from "./graphStyle";
import "./graph.css";

drawMessages((graph: Graph) =>
  graph.nodes.length ? <GraphPage graph={graph} /> : <p class="notice">No instruction file depends on another yet.</p>,
);

function GraphPage({ graph }: { graph: Graph }) {
  const container = useRef<HTMLDivElement>(null);
  const drawing = useRef<Core>(null);
  const [filter, setFilter] = useState("");
  const cyclic = graph.nodes.filter(({ cycle }) => cycle);
  // Typing moves lines but seldom changes the shape, and only then may the picture jump.
  const shape = JSON.stringify([graph.nodes.map(({ id, label, cycle }) => [id, label, cycle]), graph.edges]);

  useEffect(() => {
    const cy = (drawing.current = draw(container.current, graph, filter));
    const themeWatcher = new MutationObserver(() => cy.style(graphStyle(graph.nodes)));
    themeWatcher.observe(document.documentElement, { attributeFilter: ["style"] });
    return () => {
      themeWatcher.disconnect();
      cy.destroy();
    };
  }, [shape, filter]);
  useEffect(() => {
    for (const node of graph.nodes) drawing.current?.getElementById(node.id).data({ uri: node.uri, line: node.line });
  }, [graph]);

  return (
    <>
      <header>
        <ul class="legend">
          {[...new Set(graph.nodes.map(({ kind }) => kind))].map((kind) => (
            <li style={{ "--colour": `var(${colourOf(kind)})` }}>{kind}</li>
          ))}
        </ul>
        <input
          type="search"
          placeholder="Filter by name"
          aria-label="Filter by name"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <button onClick={() => drawing.current && fit(drawing.current)}>Fit</button>
      </header>
      {cyclic.length > 0 && (
        <p class="notice error cycle" role="alert">
          <strong>In a cycle:</strong>
          {cyclic.map((node) => (
            <button class="link" onClick={() => open(node)}>
              {node.label}
            </button>
          ))}
        </p>
      )}
      <div key="drawing" class="drawing" ref={container} role="img" aria-label="Dependency graph" />
    </>
  );
}
