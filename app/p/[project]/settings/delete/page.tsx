import { load, type PageProps } from "@/app/_support/load";
import { deleteProject } from "@/app/p/[project]/settings/actions";
import { DeletionForm } from "@/components/settings/deletion-form";
import { Page } from "@/components/ui/page";
import { previewDeletion } from "@/lib/projects/delete-project";

export const metadata = { title: "Delete the project" };

export default async function DeleteProjectPage({ params }: PageProps<"project">) {
  const { project } = await params;
  const preview = await load((caller) => previewDeletion(caller, project));
  return (
    <Page
      title={`Delete ${preview.slug}`}
      lead="This cannot be undone. To keep everything, archive the project instead."
      width="narrow"
    >
      <DeletionForm preview={preview} action={deleteProject} />
    </Page>
  );
}
