import { clip } from "@/lib/finding/text";
import type { SarifLocation, SarifMessage, SarifResult } from "./schema";

const LONGEST_MESSAGE = 10_000;
const PLACEHOLDER = /\{\{|\}\}|\{(\d{1,4})\}/g;
const LINK = /\[((?:[^[\]\\]|\\.){0,300})\]\((?:(\d+)|(https?:[^\s()]{1,500}))\)/g;

/** A message as plain text. `templateOf` gives the rule's or the tool's string for an id. */
export function messageText(
  message: SarifMessage,
  result: SarifResult,
  templateOf: (id: string) => SarifMessage = () => undefined,
): string | null {
  const template = message?.id === undefined ? undefined : templateOf(message.id);
  const given = message?.text || template?.text || message?.markdown || template?.markdown;
  if (!message || !given) return null;
  const text = clip(given, LONGEST_MESSAGE);
  // A lone brace shows that the tool does not double them.
  const isLiteral =
    message.text && message.arguments.length === 0 && /[{}]/.test(text.replace(/\{\{|\}\}/g, ""));
  const filled = isLiteral ? text : fill(text, message.arguments);
  return withoutLinks(filled, result).trim() || null;
}

/** Code such as `handlers[i](0)` looks like a link, but leads to no location. */
const withoutLinks = (text: string, { locations, relatedLocations }: SarifResult): string =>
  text.replace(LINK, (whole, escaped: string, id?: string, url?: string) => {
    const label = escaped.replace(/\\([[\]\\])/g, "$1");
    if (url) return url === label ? label : `${label} (${url})`;
    const isTarget = (location: SarifLocation) => location?.id === Number(id);
    return relatedLocations.some(isTarget) || locations.some(isTarget) ? label : whole;
  });

function fill(template: string, values: (string | number | undefined)[]): string {
  let room = LONGEST_MESSAGE;
  return template.replace(PLACEHOLDER, (mark, index) => {
    if (index === undefined) return mark.charAt(0);
    const value = String(values[Number(index)] ?? mark).slice(0, room);
    room -= value.length;
    return value;
  });
}
