/** What a search could not see. */
export function Caveat({ texts }: { texts: (string | false | null)[] }) {
  const text = texts.filter(Boolean).join(" ");
  return text && <p className="shrink-0 border-b px-3 py-1 text-xs text-caution">{text}</p>;
}
