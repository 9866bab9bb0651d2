import { FolderLock } from "lucide-react";
import { currentCaller, type PageProps, queryOf } from "@/app/_support/load";
import { withPreview } from "@/app/_support/preview";
import { DropZone } from "@/components/import/drop-zone";
import { TrackerForm } from "@/components/import/tracker-form";
import { ProjectList } from "@/components/projects/project-card";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { SignInLink } from "@/components/ui/sign-in-link";
import { isOwner } from "@/lib/accounts/access";
import { listProjects } from "@/lib/projects/list-projects";
import { importTracker, openSample } from "./actions";

const LEAD = "An analyzer says where code might be wrong. Here, people decide whether it is.";

export const generateMetadata = () => withPreview({ description: LEAD });

export default async function HomePage(props: PageProps) {
  const { deleted } = await queryOf(props);
  const caller = await currentCaller();
  const projects = await listProjects(caller);
  const archived = projects.filter(({ isArchived }) => isArchived);
  return (
    <Page
      title={projects.length === 0 && isOwner(caller) ? "Bring in your first findings" : "Projects"}
      lead={LEAD}
    >
      {deleted && isOwner(caller) && <Notice>The project was deleted.</Notice>}
      <ProjectList projects={projects.filter(({ isArchived }) => !isArchived)} />
      {projects.length === 0 && !isOwner(caller) && (
        <EmptyState icon={FolderLock} title="No project is open to you yet">
          <p>
            A private project needs an invitation. If you run this site, open the link that it printed when it
            started.
          </p>
          {!caller.reviewer && <SignInLink className="button">How to sign in</SignInLink>}
        </EmptyState>
      )}
      {isOwner(caller) && (
        <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
          <Section
            title="Drop a file"
            lead="Exported issues, saved issue pages or a SARIF log with its source. The format is recognized."
          >
            <DropZone projects={projects} />
          </Section>
          <Section
            title="Name a tracker"
            lead="Its issues become findings, and votes stay in step with its reactions."
          >
            <TrackerForm action={importTracker} />
          </Section>
          {!projects.some((project) => project.isSample) && (
            <Section
              title="Load a sample project"
              lead="Made-up findings and simulated reviewers, to try everything offline."
            >
              <ActionForm action={openSample} submit="Load the sample" isPrimary={projects.length === 0} />
            </Section>
          )}
        </div>
      )}
      {archived.length > 0 && (
        <section aria-label="Archived" className="flex flex-col gap-3">
          <h2 className="text-base font-semibold text-muted">Archived</h2>
          <ProjectList projects={archived} />
        </section>
      )}
    </Page>
  );
}
