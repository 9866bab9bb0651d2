const NOTES = { github: null, local: "local", simulated: "simulated", model: "model", deleted: null };

/** A local name may equal someone's GitHub login, so the two never look alike. */
export function ReviewerName({ name, account }: { name: string; account: keyof typeof NOTES }) {
  if (account === "deleted") return <span className="text-muted italic">deleted account</span>;
  return (
    <span>
      <bdi className="font-medium wrap-anywhere">{account === "github" ? `@${name}` : name}</bdi>
      {NOTES[account] && <span className="text-xs font-normal text-muted">{` (${NOTES[account]})`}</span>}
    </span>
  );
}
