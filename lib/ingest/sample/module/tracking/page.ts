import { forMarkup } from "./text";

/** A plain page that is built from top to bottom. */
export class Page {
  private readonly parts: string[] = [];

  heading(text: string): void {
    this.add("h1", text);
  }

  paragraph(text: string): void {
    this.add("p", text);
  }

  render(): string {
    return `<!doctype html><title>Depot</title>${this.parts.join("")}`;
  }

  private add(tag: string, text: string): void {
    this.parts.push(`<${tag}>${forMarkup(text)}</${tag}>`);
  }
}
