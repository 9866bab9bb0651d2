import { load, type PageProps } from "@/app/_support/load";
import { loadProject } from "@/app/_support/project";
import { RuleList } from "@/components/rules/rule-list";
import { Page } from "@/components/ui/page";
import { listRules } from "@/lib/projects/standing-rules/list-rules";
import { undoStandingRule } from "./actions";

export const metadata = { title: "Standing rules" };

export default async function RulesPage({ params }: PageProps<"project">) {
  const { project: slug } = await params;
  const { items } = await load((caller) => listRules(caller, slug));
  const { isArchived } = await loadProject(slug);
  return (
    <Page
      title="Standing rules"
      lead="Each gives many findings one verdict, and takes them out of the queue. Where rules overlap, the newest decides. Undoing one puts its findings back as they were."
    >
      <RuleList slug={slug} rules={items} undo={isArchived ? undefined : undoStandingRule} />
    </Page>
  );
}
