import type { ReactNode } from "react";
import { VerdictName } from "@/components/ui/wording";
import { VERDICTS } from "@/lib/finding/verdict";

/** A long OWNER/REPO breaks at its slash first. */
export function Breakable({ text }: { text: string }) {
  const cut = text.indexOf("/") + 1;
  return (
    <>
      {text.slice(0, cut)}
      <wbr />
      {text.slice(cut)}
    </>
  );
}

export function Topic({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex min-w-0 break-inside-avoid flex-col gap-2">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}

export function BigNumber({ value, children }: { value: ReactNode; children: ReactNode }) {
  return (
    <p className="flex flex-wrap items-baseline gap-x-2">
      <span className="text-2xl font-semibold tracking-tight tabular-nums">{value}</span>
      <span className="text-muted">{children}</span>
    </p>
  );
}

/** Folded on a screen, and open on paper. */
export function Folded({ summary, children }: { summary: string; children: ReactNode }) {
  return (
    <details className="print:[&::details-content]:[content-visibility:visible]">
      <summary className="w-fit py-1 text-muted hover:text-ink print:hidden">{summary}</summary>
      {children}
    </details>
  );
}

/** Text to be copied whole. `children` say what it is. */
export function Quoted({ text, children }: { text: string; children: string }) {
  return (
    <div>
      <p>{children}</p>
      <pre className="mt-1 rounded-md bg-sunken px-3 py-2 text-xs/5 whitespace-pre-wrap wrap-anywhere select-all">
        {text}
      </pre>
    </div>
  );
}

/** The head of a table that has a column for each verdict. */
export function VerdictColumns({ corner }: { corner: string }) {
  return (
    <thead>
      <tr>
        <th>{corner}</th>
        {VERDICTS.map((verdict) => (
          <th key={verdict}>
            <VerdictName verdict={verdict} />
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** For a table whose first column names its rows, and whose other columns are numbers. */
export const NUMBERS =
  "data-table [&_tbody_th]:font-normal [&_tr>*]:px-1.5 sm:[&_tr>*]:px-2 [&_tr>*+*]:text-right [&_tr>:first-child]:pl-0 [&_tr>:last-child]:pr-0";
