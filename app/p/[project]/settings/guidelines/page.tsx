import { load, type PageProps } from "@/app/_support/load";
import { saveGuidelines } from "@/app/p/[project]/settings/actions";
import { GuidelineForms } from "@/components/settings/guideline-forms";
import { Page } from "@/components/ui/page";
import { viewGuidelines } from "@/lib/projects/change-question";

export const metadata = { title: "Guidelines" };

export default async function GuidelinesPage({ params }: PageProps<"project">) {
  const { project: slug } = await params;
  const guidelines = await load((caller) => viewGuidelines(caller, slug));
  return (
    <Page
      title="Guidelines"
      lead="Write them in Markdown. They show beside the code, to anyone who can read the project."
    >
      <fieldset disabled={guidelines.isArchived} className="flex min-w-0 flex-col gap-5">
        <GuidelineForms guidelines={guidelines} save={saveGuidelines} />
      </fieldset>
    </Page>
  );
}
