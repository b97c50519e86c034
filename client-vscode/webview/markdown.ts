import MarkdownIt from "markdown-it";

// Instruction text is shown, never obeyed: its HTML stays text, its links lead nowhere, its images are not fetched.
const markdown = new MarkdownIt({ html: false }).disable("image");
markdown.renderer.rules.link_open = (tokens, index) =>
  `<span class="reference" title="${markdown.utils.escapeHtml(String(tokens[index]?.attrGet("href")))}">`;
markdown.renderer.rules.link_close = () => "</span>";

export const renderMarkdown = (text: string): string => markdown.render(text);
