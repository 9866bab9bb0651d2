import { ScrollRegion } from "@/components/code/scroll-region";
import { Markdown } from "@/components/ui/markdown";
import type { FindingView } from "@/lib/review/view-finding";

export function GuidelinesPane({ view: { kind, guidelines } }: { view: FindingView }) {
  return (
    <ScrollRegion label="Guidelines">
      <div className="flex flex-col gap-4 p-3 wrap-anywhere">
        {guidelines.map(({ isOfRule, html }) => (
          <div key={String(isOfRule)}>
            <h2 className="mb-1 text-xs font-semibold text-muted">
              {isOfRule ? `For ${kind}` : "For every finding"}
            </h2>
            <Markdown html={html} />
          </div>
        ))}
      </div>
    </ScrollRegion>
  );
}
