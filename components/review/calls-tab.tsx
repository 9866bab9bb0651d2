import { Network } from "lucide-react";
import type { ComponentProps } from "react";
import { CallsPane } from "@/components/source/calls-pane";
import type { Remote } from "@/components/source/use-source";
import { EmptyState } from "@/components/ui/empty-state";
import { Pending } from "@/components/ui/pending";
import type { LoadedSource } from "@/lib/review/source/load-source";

type Props = { hasNames: boolean; source: Remote<LoadedSource> } & ComponentProps<typeof CallsPane>;

/** The call graph, or what it lacks. */
export function CallsTab({ hasNames, source, ...pane }: Props) {
  if (!hasNames) {
    return (
      <EmptyState icon={Network} title="No call graph in this language">
        <p>
          Vetboard shows this file, but cannot find its functions, the uses of its names or their definitions.
        </p>
      </EmptyState>
    );
  }
  if (!source.data) return <Pending what="the source" {...source} />;
  if (source.data.file) return <CallsPane {...pane} />;
  return (
    <EmptyState icon={Network} title="No call graph without the source">
      <p>{source.data.problem}</p>
    </EmptyState>
  );
}
