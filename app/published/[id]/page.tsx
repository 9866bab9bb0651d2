import { cache } from "react";
import { load, type PageProps } from "@/app/_support/load";
import { withPreview } from "@/app/_support/preview";
import { withdraw } from "@/app/p/[project]/report/actions";
import { PublishedReport, summaryOf } from "@/components/report/published-report";
import { viewPublication } from "@/lib/report/view-publication";

const loadPublication = cache((id: string) => load((caller) => viewPublication(id, caller)));

export async function generateMetadata({ params }: PageProps<"id">) {
  const publication = await loadPublication((await params).id);
  return withPreview({ title: publication.title, description: summaryOf(publication) });
}

export default async function PublishedPage({ params }: PageProps<"id">) {
  const { id } = await params;
  return <PublishedReport publication={await loadPublication(id)} withdraw={withdraw} />;
}
