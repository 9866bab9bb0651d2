import { CircleCheck, GitBranch } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { formatCommit, formatDay } from "@/components/ui/format";

type History = {
  branch: string | null;
  isReported: boolean;
  fixedAt: string | null;
  fixedCommit: string | null;
};

/** Where a finding is, unless on the default branch, and what has become of it. */
export function HistoryBadges({
  finding: { branch, isReported, fixedAt, fixedCommit },
}: {
  finding: History;
}) {
  return (
    <>
      {fixedAt && (
        <Badge tone="good">
          <CircleCheck size={13} />
          {`Fixed ${formatDay(fixedAt)}${fixedCommit ? ` by ${formatCommit(fixedCommit)}` : ""}`}
        </Badge>
      )}
      {!isReported && !fixedAt && <Badge tone="caution">No longer reported</Badge>}
      {branch !== null && <BranchBadge name={branch} />}
    </>
  );
}

export function BranchBadge({ name, isDefault = false }: { name: string; isDefault?: boolean }) {
  return (
    <Badge tone={isDefault ? "neutral" : "accent"} title={name}>
      <GitBranch size={12} role="img" aria-label="Branch" />
      <bdi className="max-w-48 truncate">{name}</bdi>
    </Badge>
  );
}
