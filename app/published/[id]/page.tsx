import { cache } from "react";
import { load, type PageProps } from "@/app/_support/load";
import { withPreview } from "@/app/_support/preview";
import { PublishedReport, summaryOf, titleOf } from "@/components/report/published-report";
import { viewPublication } from "@/lib/report/view-publication";

const loadPublication = cache((id: string) => load(() => viewPublication(id)));

export async function generateMetadata({ params }: PageProps<"id">) {
  const publication = await loadPublication((await params).id);
  return withPreview({ title: titleOf(publication), description: summaryOf(publication) });
}

export default async function PublishedPage({ params }: PageProps<"id">) {
  const { id } = await params;
  return <PublishedReport publication={await loadPublication(id)} />;
}
