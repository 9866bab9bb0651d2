export type OnLine = ((line: number) => void) | undefined;

/** Without `onLine`, the code is not on screen. */
export function LineLink({ line, onLine }: { line: number | null; onLine: OnLine }) {
  if (line === null) return null;
  if (!onLine) return <span className="text-xs text-muted">{`line ${line}`}</span>;
  return (
    <button type="button" className="link min-h-6 text-xs" onClick={() => onLine(line)}>
      {`line ${line}`}
    </button>
  );
}
