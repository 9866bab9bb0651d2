import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import type { Unavailable } from "@/lib/consensus/statistic";

const NEEDS: Record<Unavailable["needs"], (count: number) => string> = {
  audits: (count) => countOf(count, "more audited finding"),
  "findings with two votes": (count) => `${countOf(count, "more finding")} with two votes`,
  "kinds of verdict": () => "votes for more than one verdict",
  "finished findings": (count) => `${countOf(count, "more finding")} that the crowd has finished`,
};

export const needsText = ({ needs, count }: Unavailable): string => NEEDS[needs](count);

/** Stands where a statistic or a chart will be. */
export function NotYet({ children }: { children: ReactNode }) {
  return (
    <p className="flex items-start gap-2 rounded-md border border-dashed px-3 py-2 text-muted">
      <Hourglass size={14} className="mt-[3px] shrink-0" />
      <span>{children}</span>
    </p>
  );
}
