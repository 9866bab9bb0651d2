import { ScrollRegion } from "@/components/code/scroll-region";
import { ExternalLink } from "@/components/ui/external-link";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import type { FindingView } from "@/lib/review/view-finding";

export function RulePane({ view: { kind, help, ruleHelpUrl, suppressionReason } }: { view: FindingView }) {
  return (
    <ScrollRegion label="Rule">
      <div className="flex flex-col gap-2 p-3 wrap-anywhere">
        <h2 className="font-mono font-semibold">{kind ?? "The rule"}</h2>
        {suppressionReason && <Notice>{`Suppressed in the log: ${suppressionReason}`}</Notice>}
        {help && <Markdown html={help} />}
        {ruleHelpUrl && (
          <p>
            <ExternalLink href={ruleHelpUrl}>{ruleHelpUrl}</ExternalLink>
          </p>
        )}
      </div>
    </ScrollRegion>
  );
}
