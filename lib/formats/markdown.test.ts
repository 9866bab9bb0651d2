import fc from "fast-check";
import { expect, it } from "vitest";
import { renderMarkdown } from "./markdown";

const link = (address, text = address) => `<a href="${address}" target="_blank" rel="noreferrer">${text}</a>`;

it.each([
  ["**Use** `a < b`", "<strong>Use</strong> <code>a &lt; b</code>"],
  ["<b onclick=x>List<T></b>", "&lt;b onclick=x&gt;List&lt;T&gt;&lt;/b&gt;"],
  ["![a <chart>](https://example.com/a.png)", "a &lt;chart&gt;"],
  ["[docs](https://example.com/a?b&c)", link("https://example.com/a?b&amp;c", "docs")],
  ["See http://example.com/a_b_c.", `See ${link("http://example.com/a_b_c")}.`],
  ["[a](javascript:b) [c](/d) [e](//f.com)", "[a](javascript:b) [c](/d) [e](//f.com)"],
  ["setup.py, a@example.com, ftp://example.com", "setup.py, a@example.com, ftp://example.com"],
  [`${"word ".repeat(14)}and\nmore`, `${"word ".repeat(14)}and\nmore`],
  ["Unhandled\r\nSeverity: LOW", "Unhandled<br>\nSeverity: LOW"],
  [
    "__init__.py, a.__eq__(*b, **c), __two words__",
    "__init__.py, a.__eq__(*b, **c), <strong>two words</strong>",
  ],
])("renders %j", (text, html) => {
  expect(renderMarkdown(text)).toBe(`<p>${html}</p>\n`);
});

it.each([
  ["\uFEFF# a\n### b\n## c\n# d", "3443"],
  ["#### a\n## b\n###### c", "334"],
  ["# a\n## b\n### c\n#### d\n##### e", "34566"],
])("puts the headings of %j under the page's own", (text, levels) => {
  const headings = renderMarkdown(text).matchAll(/<h(\d)>\w<\/h\1>/g);
  expect(Array.from(headings, ([, level]) => level).join("")).toBe(levels);
});

it("aligns a table without styles, where the keyboard can scroll it", () => {
  expect(renderMarkdown("| a |\n| -: |\n| 1 |")).toMatch(
    /^<div [^>]*tabindex="0">.*<td data-align="right">1/s,
  );
});

it("makes only harmless tags and attributes of any text", () => {
  const pieces = [
    "[a]",
    "![a]",
    "(https://a.b",
    "(data:a",
    ")",
    '"',
    "<img ",
    ">",
    "\n",
    "```",
    "|a|\n|:-:|\n",
    "__",
  ];
  const allowed =
    /<\/?(?:p|br|hr|pre|code|strong|em|blockquote|table|thead|tbody|tr|th|td|div|a)(?: (?:href="https:[^"<>]*"|(?:target|rel|title|class|role|aria-label|tabindex|data-align)="[^"<>]*"))*>/g;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: "max" }), (parts) => {
      expect(renderMarkdown(parts.join("")).replace(allowed, "")).not.toContain("<");
    }),
    { seed: 1, numRuns: 500 },
  );
});
