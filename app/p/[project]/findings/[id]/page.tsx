import { load, type PageProps, queryOf } from "@/app/_support/load";
import { SingleFinding } from "@/components/review/single-finding";
import { digest } from "@/lib/finding/candidate";
import { openFinding } from "@/lib/review/view-finding";

export const metadata = { title: "Finding" };

export default async function FindingPage(props: PageProps<"project" | "id">) {
  const { project, id } = await props.params;
  const { branch } = await queryOf(props);
  const view = await load((caller) => openFinding(caller, id, { slug: project, branch }));
  // It keeps its own state, so a refresh that brings news must start it anew.
  return (
    <SingleFinding
      key={digest(id, view.branch, view.revision, view.voter, view.own, view.results)}
      initial={view}
    />
  );
}
