import type { NodeSingular, StylesheetJson } from "cytoscape";
import type { GraphNode } from "../src/protocol";

const LABEL_WIDTH = 360;
const KINDS = {
  activity: "--purple",
  file: "--blue",
  section: "--teal",
  folder: "--yellow",
  skill: "--green",
  missing: "--error",
};

export const colourOf = (kind: string) => (KINDS as Record<string, string | undefined>)[kind] ?? "--grey";

/** The graph is drawn on a canvas, which CSS does not reach, so the theme's values are read out. */
export function graphStyle(nodes: GraphNode[]): StylesheetJson {
  const theme = getComputedStyle(document.body);
  const value = (name: string) => theme.getPropertyValue(name);
  const colour = (node: NodeSingular) => value(colourOf(node.data("kind") as string));
  const ruler = new OffscreenCanvas(0, 0).getContext("2d");
  if (ruler) ruler.font = `12px ${theme.fontFamily}`;
  const widest = Math.max(...nodes.map(({ label }) => ruler?.measureText(label).width ?? 0));
  const error = value("--error");
  return [
    {
      selector: "node",
      style: {
        label: "data(label)",
        shape: "round-rectangle",
        width: Math.min(widest, LABEL_WIDTH) + 20,
        "text-max-width": `${LABEL_WIDTH}px`,
        "text-wrap": "ellipsis",
        height: 24,
        color: theme.color,
        "font-family": theme.fontFamily,
        "font-size": 12,
        "text-valign": "center",
        "background-color": colour,
        "background-opacity": 0.16,
        "border-color": colour,
        "border-width": 1,
      },
    },
    {
      selector: "edge",
      style: {
        width: 1,
        "curve-style": "bezier",
        "line-color": value("--grey"),
        "line-opacity": 0.6,
        "target-arrow-color": value("--grey"),
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.7,
      },
    },
    { selector: 'node[kind = "missing"]', style: { "border-style": "dashed", "background-opacity": 0, color: error } },
    { selector: "node[?cycle]", style: { "border-color": error, "border-width": 2, "background-color": error } },
    {
      selector: "edge[?cycle]",
      style: { width: 2, "line-color": error, "line-opacity": 1, "line-style": "dashed", "target-arrow-color": error },
    },
    { selector: ".faded", style: { opacity: 0.15 } },
  ];
}
