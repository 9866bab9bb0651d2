import { ScrollRegion } from "@/components/code/scroll-region";
import { formatCommit } from "@/components/ui/format";
import type { CodeChange } from "@/lib/review/code-change";

const LINES = {
  same: { Tag: "span", sign: " ", colours: "" },
  removed: { Tag: "del", sign: "−", colours: "bg-bug-soft" },
  added: { Tag: "ins", sign: "+", colours: "bg-mitigated-soft" },
} as const;

/** The code that the reviewer voted on, against the present code. */
export function ChangesPane({ change: { place, commit, message, lines } }: { change: CodeChange }) {
  const differs = lines.some(({ change }) => change !== "same");
  return (
    <ScrollRegion label="Changes since your vote">
      <div className="flex flex-col gap-1 p-3 wrap-anywhere">
        <p>{`You voted on ${place}${commit ? ` at ${formatCommit(commit)}` : ""}.`}</p>
        {message && <p className="text-muted">{`The message was: ${message}`}</p>}
        {!differs && (
          <p className="text-muted">
            {lines.length === 0 ? "No code is quoted" : "The quoted lines are the same"}, but Vetboard cannot
            be sure that this is still the code that you judged.
          </p>
        )}
      </div>
      {differs && (
        <div className="border-y font-mono text-xs/5">
          {lines.map(({ change, line, text }) => {
            const { Tag, sign, colours } = LINES[change];
            return (
              <Tag key={`${change} ${line}`} className={`flex pr-3 no-underline ${colours}`}>
                <span className="w-12 shrink-0 text-right text-muted select-none">{line}</span>
                <span className="w-6 shrink-0 text-center select-none">{sign}</span>
                <code className="min-w-0 whitespace-pre-wrap wrap-anywhere">{text}</code>
              </Tag>
            );
          })}
        </div>
      )}
    </ScrollRegion>
  );
}
