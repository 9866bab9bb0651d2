import { load, type PageProps } from "@/app/_support/load";
import { SingleFinding } from "@/components/review/single-finding";
import { digest } from "@/lib/finding/candidate";
import { viewFinding } from "@/lib/review/view-finding";

export const metadata = { title: "Finding" };

export default async function FindingPage({ params }: PageProps<"project" | "id">) {
  const { project, id } = await params;
  const view = await load((caller) => viewFinding(caller, id, { slug: project }));
  // It keeps its own state, so a refresh that brings news must start it anew.
  return <SingleFinding key={digest(id, view.revision, view.voter, view.own, view.results)} initial={view} />;
}
