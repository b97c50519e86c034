// Cytoscape draws the graph, and dagre places its nodes.
import cytoscape, { type Core, type EdgeSingular, type NodeCollection, type NodeSingular } from "cytoscape";
import dagre from "cytoscape-dagre";
import type { Graph, GraphNode } from "../src/protocol";
import { open } from "./channel";
import { graphStyle } from "./graphStyle";

const LAYOUT: dagre.DagreLayoutOptions = {
  name: "dagre",
  rankDir: "LR",
  nodeSep: 6,
  edgeSep: 2,
  rankSep: 100,
  fit: false,
};

cytoscape.use(dagre);

/** Draws the nodes whose labels hold `filter`, with their relatives. */
export function draw(container: HTMLElement | null, { nodes, edges }: Graph, filter: string): Core {
  const cy = cytoscape({
    container,
    elements: {
      nodes: nodes.map((node) => ({ data: { ...node } })),
      edges: edges.map((edge) => ({ data: { ...edge } })),
    },
    style: graphStyle(nodes),
    autounselectify: true,
    autoungrabify: true,
    maxZoom: 2.5,
  });
  const matching = cy
    .nodes()
    .filter((node) => (node.data("label") as string).toLowerCase().includes(filter.toLowerCase()));
  strangers(cy, matching).nodes().remove();
  arrange(cy);
  cy.edges().forEach(curve);
  fit(cy);

  cy.on("resize", () => fit(cy));
  cy.on("tap", "node", ({ target }) => open((target as NodeSingular).data() as GraphNode));
  cy.on("mouseover", "node", ({ target }) => {
    strangers(cy, target as NodeSingular).addClass("faded");
    container?.classList.add("pointing");
  });
  cy.on("mouseout", "node", () => {
    cy.elements().removeClass("faded");
    container?.classList.remove("pointing");
  });
  return cy;
}

/** All that neither needs `nodes` nor is needed by them. */
function strangers(cy: Core, nodes: NodeCollection) {
  return cy.elements().not(nodes.union(nodes.successors()).union(nodes.predecessors()));
}

/** Shows the whole graph, but does not blow up a small one. */
export function fit(cy: Core): void {
  cy.fit(undefined, 20);
  cy.zoom(Math.min(cy.zoom(), 1.1)).center();
}

/** Columns by distance from an activity. No edge then jumps ahead over a column, across its labels. */
function arrange(cy: Core): void {
  const roots = cy.nodes('[kind = "activity"]').union(cy.nodes().roots());
  const columns = new Map<string, number>();
  cy.elements().bfs({
    roots,
    directed: true,
    visit: (node, _edge, _from, _index, depth) => void columns.set(node.id(), depth),
  });
  const column = (node: NodeSingular) => columns.get(node.id()) ?? 0;
  const forward = cy.edges().filter((edge) => column(edge.target()) > column(edge.source()));
  cy.nodes().union(forward).layout(LAYOUT).run();
}

/** An S from side to side; between nodes of one column, an arc beside them. */
function curve(edge: EdgeSingular): void {
  if (edge.isLoop()) return;
  const [from, to] = [edge.source().position(), edge.target().position()];
  const direction = Math.sign(Math.round(to.x - from.x));
  const side = edge.source().data("kind") === "activity" ? -1 : 1;
  const [leaves, enters] = direction ? [direction, -direction] : [side, side];
  const dx = to.x - from.x + ((enters - leaves) * edge.source().outerWidth()) / 2;
  const dy = to.y - from.y;
  const reach = direction ? Math.abs(dx) * 0.4 : Math.min(25 + Math.abs(dy) / 10, 80);
  const controls = [
    { x: leaves * reach, y: 0 },
    { x: dx + enters * reach, y: dy },
  ];
  // Cytoscape wants each control point as a share of the way, and a distance to its side.
  const length = Math.hypot(dx, dy);
  const lane = direction < 0 || (!direction && dy < 0) ? "25%" : "0";
  edge.style({
    "curve-style": "unbundled-bezier",
    "edge-distances": "endpoints",
    "source-endpoint": `${leaves * 50}% ${lane}`,
    "target-endpoint": `${enters * 50}% ${lane}`,
    "control-point-weights": controls.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    "control-point-distances": controls.map(({ x, y }) => (y * dx - x * dy) / length),
  });
}
