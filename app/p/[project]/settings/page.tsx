import { load, type PageProps, queryOf } from "@/app/_support/load";
import { importTracker } from "@/app/(site)/actions";
import { DropZone } from "@/components/import/drop-zone";
import { TrackerForm } from "@/components/import/tracker-form";
import { UntiedNotice } from "@/components/import/untied-notice";
import { GithubSection } from "@/components/settings/github-section";
import {
  ArchiveSection,
  DeleteSection,
  NameSection,
  UnarchiveSection,
} from "@/components/settings/housekeeping-sections";
import { MembersSection } from "@/components/settings/members-section";
import { RulesSection, VisibilitySection } from "@/components/settings/project-forms";
import { GuidelinesSection, TagsSection, WordingSection } from "@/components/settings/question-sections";
import {
  PathRulesSection,
  PrivateSourceSection,
  SourceSharingSection,
} from "@/components/settings/source-sections";
import { WaitingSections } from "@/components/settings/waiting-section";
import { Link } from "@/components/ui/link";
import { Page, Section } from "@/components/ui/page";
import { listWaitingFindings } from "@/lib/ingest/issues/waiting-findings";
import { viewSettings } from "@/lib/projects/view-settings";
import { syncStatus } from "@/lib/sync/sync-status";
import * as actions from "./actions";

export const metadata = { title: "Settings" };

export default async function SettingsPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const { member } = await queryOf(props);
  const settings = await load((caller) => viewSettings(caller, slug, member));
  const waiting = await load((caller) => listWaitingFindings(caller, slug));
  const sync = await load((caller) => syncStatus(caller, slug));
  const { isPublic, isSample, isArchived, untiedTracker } = settings;
  const isOwner = settings.ownerOnly !== null;
  return (
    <Page
      title="Settings"
      actions={
        <Link href={`/p/${slug}/settings/log`} className="button">
          Log of changes
        </Link>
      }
    >
      {isArchived && <UnarchiveSection slug={slug} action={actions.unarchive} />}
      <fieldset disabled={isArchived} className="flex min-w-0 flex-col gap-5">
        <WaitingSections project={slug} waiting={waiting} accept={actions.acceptHeld} />
        <VisibilitySection settings={settings} action={actions.saveVisibility} />
        <SourceSharingSection settings={settings} action={actions.saveSourceSharing} />
        <MembersSection settings={settings} actions={actions} />
        {sync && <GithubSection project={slug} status={sync} isOwner={isOwner} actions={actions} />}
        <RulesSection settings={settings} action={actions.saveRules} />
        <PathRulesSection settings={settings} action={actions.adoptPathRules} />
        <WordingSection settings={settings} action={actions.saveWording} />
        <TagsSection settings={settings} action={actions.saveTags} />
        <GuidelinesSection slug={slug} />
        {!isSample && !isArchived && (
          <Section title="Import" lead="Importing the same findings again changes nothing.">
            <DropZone project={{ slug, isPublic }} />
            {untiedTracker && <UntiedNotice tracker={untiedTracker} />}
            {isOwner && !sync && <TrackerForm action={importTracker} project={{ slug, isPublic }} />}
          </Section>
        )}
        {!isSample && <PrivateSourceSection settings={settings} action={actions.savePrivateRepositories} />}
        {isOwner && <NameSection settings={settings} action={actions.rename} />}
      </fieldset>
      {!isArchived && <ArchiveSection slug={slug} action={actions.archive} />}
      {isOwner && <DeleteSection slug={slug} />}
    </Page>
  );
}
