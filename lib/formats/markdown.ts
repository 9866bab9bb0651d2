import MarkdownIt, { type StateCore, type Token } from "markdown-it";

declare const safe: unique symbol;

/** HTML that only `renderMarkdown` makes, and that a page may therefore insert as it is. */
export type SafeHtml = string & { readonly [safe]: true };

/** A page has the h1, and the section that holds the text has the h2. */
const TOP_HEADING = 3;
/** Text is wrapped at 60 to 120 columns, so a shorter line than this was ended on purpose. */
const WRAPPED_LINE = 50;

const markdown = new MarkdownIt({ html: false, linkify: true });
markdown.validateLink = (address) => /^https?:\/\/[^/]/i.test(address);
markdown.core.ruler.push("demote_headings", demoteHeadings);
markdown.core.ruler.push("align_without_styles", alignWithoutStyles);
markdown.core.ruler.push("keep_meant_breaks", keepMeantBreaks);
markdown.core.ruler.push("keep_underscored_names", ({ tokens }) => {
  for (const { children } of tokens) keepUnderscoredNames(children ?? []);
});

const { rules } = markdown.renderer;
rules.image = (tokens, index, options, env, renderer) =>
  markdown.utils.escapeHtml(renderer.renderInlineAsText(tokens[index]?.children ?? [], options, env));
rules.link_open = (tokens, index, options, _env, renderer) => {
  tokens[index]?.attrSet("target", "_blank");
  tokens[index]?.attrSet("rel", "noreferrer");
  return renderer.renderToken(tokens, index, options);
};
// The keyboard can scroll only what it can focus.
rules.table_open = () => '<div role="group" aria-label="Table" tabindex="0"><table>\n';
rules.table_close = () => "</table></div>\n";

/** Renders text that anyone may have written. HTML stays text, an image is its description, and links are http(s). */
export function renderMarkdown(text: string): SafeHtml {
  return markdown.render(text.replace(/^\uFEFF/, "")) as SafeHtml;
}

/** The words of a text without their marks, on one line. `withCode` keeps what is set as code. */
export function plainTextOf(text: string, { withCode }: { withCode: boolean }): string {
  const wordsOf = ({ type, content, children }: Token): string => {
    if (children) return `${children.map(wordsOf).join("")} `;
    if (type.endsWith("break")) return " ";
    return type === "text" || withCode ? content : content && " ";
  };
  return markdown.parse(text, {}).map(wordsOf).join("").replace(/\s+/g, " ").trim();
}

/** Numbers headings by how deeply they nest, so that no level is skipped. */
function demoteHeadings({ tokens }: StateCore): void {
  let outline: string[] = [];
  for (const token of tokens) {
    if (token.type === "heading_open") outline = [...outline.filter((tag) => tag < token.tag), token.tag];
    if (token.type.startsWith("heading_")) token.tag = `h${Math.min(TOP_HEADING + outline.length - 1, 6)}`;
  }
}

/** The content security policy forbids the `style` attribute that aligns a table's cell. */
function alignWithoutStyles({ tokens }: StateCore): void {
  for (const token of tokens) {
    const style = token.attrGet("style");
    if (style) token.attrs = [["data-align", String(style).replace("text-align:", "")]];
  }
}

/** Much help is plain text. A paragraph of short lines keeps its breaks, and one that was only wrapped flows again. */
function keepMeantBreaks({ tokens }: StateCore): void {
  for (const { content, children } of tokens) {
    const brokenLines = content.split("\n").slice(0, -1);
    if (brokenLines.every((line) => line.length >= WRAPPED_LINE)) continue;
    for (const token of children ?? []) if (token.type === "softbreak") token.type = "hardbreak";
  }
}

/** In writing about code, `__init__` is a name and not a bold "init". */
function keepUnderscoredNames(inline: Token[]): void {
  for (const [index, opening] of inline.entries()) {
    const [word, closing] = [inline[index + 1], inline[index + 2]];
    if (opening.type !== "strong_open" || opening.markup !== "__") continue;
    if (closing?.type !== "strong_close" || word?.type !== "text" || !/^\w+$/.test(word.content)) continue;
    for (const token of [opening, closing]) Object.assign(token, { type: "text", content: "__" });
  }
}
