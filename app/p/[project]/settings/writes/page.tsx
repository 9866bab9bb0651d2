import { load, loadOrProblem, type PageProps } from "@/app/_support/load";
import { resumeAfterRestore, startWrites } from "@/app/p/[project]/settings/actions";
import { LabelsPreview } from "@/components/settings/labels-preview";
import { ActionForm } from "@/components/ui/action-form";
import { countOf } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { previewWrites } from "@/lib/sync/labels/switch-writes";
import { syncStatus } from "@/lib/sync/sync-status";

export const metadata = { title: "Preview of writes" };

export default async function WritesPage({ params }: PageProps<"project">) {
  const { project } = await params;
  const { data: preview, problem } = await loadOrProblem((caller) => previewWrites(caller, project));
  const sync = await load((caller) => syncStatus(caller, project));
  const hidden = { project, key: preview?.key ?? "" };
  const unpushed = (sync?.failed ?? []).reduce((sum, { count }) => sum + count, sync?.waiting ?? 0);
  return (
    <Page
      title="Preview of writes"
      lead="With writes on, Vetboard labels and closes issues, and comments on a dispute. Stop TrackBot first."
    >
      {problem && <Notice kind="caution">{problem}</Notice>}
      {preview && sync?.isHeld && (
        <Section
          title="Resume after the restore"
          lead={`${countOf(unpushed, "vote")} would be pushed as reactions. ${sync.writes === "off" ? "Labels stay off." : "The changes below would be made too."}`}
        >
          <ActionForm action={resumeAfterRestore} hidden={hidden} submit="Resume writes" isPrimary />
        </Section>
      )}
      {preview && !(sync?.isHeld && sync.writes === "off") && (
        <LabelsPreview project={project} preview={preview}>
          {!sync?.isHeld && (
            <ActionForm
              action={startWrites}
              hidden={hidden}
              submit={sync?.writes === "on" ? "Make these changes" : "Turn writes on"}
              isPrimary
            />
          )}
        </LabelsPreview>
      )}
    </Page>
  );
}
