import type { SafeHtml } from "@/lib/formats/markdown";

/** Takes HTML that the server has rendered, so that no page loads a Markdown parser. */
export function Markdown({ html }: { html: SafeHtml }) {
  return <div className="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
