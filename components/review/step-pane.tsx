import { FileQuestion } from "lucide-react";
import { CodeListing } from "@/components/code/code-listing";
import { ScrollRegion } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { ExternalLink } from "@/components/ui/external-link";
import { Pending } from "@/components/ui/pending";
import type { StepQuery } from "@/lib/review/source/show-step";
import { useStep } from "./use-source";

/** The code around one step of a flow. */
export function StepPane({ findingId, query }: { findingId: string; query: StepQuery }) {
  const remote = useStep(findingId, query);
  if (!remote.data) return <Pending what="the step" {...remote} />;
  const { label, path, line, url, listing, problem } = remote.data;
  return (
    <ScrollRegion label="Step">
      <p className="border-b bg-page px-3 py-1.5 text-xs wrap-anywhere">
        <ExternalLink href={url}>{`${path}:${line}`}</ExternalLink> {label}
      </p>
      {listing ? (
        <CodeListing listing={listing} cursor={line} />
      ) : (
        <EmptyState icon={FileQuestion} title="No source for this step">
          <p>{problem}</p>
        </EmptyState>
      )}
    </ScrollRegion>
  );
}
