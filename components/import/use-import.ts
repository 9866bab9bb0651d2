import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import type { ImportSummary } from "@/lib/ingest/summary";
import type { Chosen, ChosenFolder } from "./chosen-files";
import { failureOf, filesToImport, importChosen, type Target } from "./import-chosen";
import type { Progress } from "./upload";

/** A folder and its logs may be chosen together, or one after the other in either order. */
export function useImport() {
  const router = useRouter();
  const [folders, setFolders] = useState<ChosenFolder[]>([]);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [outcome, setOutcome] = useState<{ slug: string; summaries: ImportSummary[] } | null>(null);
  const withoutSource = useRef<{ slug: string; files: File[] }>(null);

  async function run(chosen: Chosen, target: Target): Promise<ImportSummary[]> {
    const { slug } = target;
    const source = chosen.folders.length > 0 ? chosen.folders : folders;
    setFolders(source);
    const given = await filesToImport(chosen);
    const earlier = withoutSource.current?.slug === slug ? withoutSource.current.files : [];
    const files = given.length > 0 ? given : earlier;
    withoutSource.current = source.length === 0 ? { slug, files } : null;
    return importChosen({ files, folders: source }, target);
  }

  async function take(choose: () => Chosen | Promise<Chosen>, { slug, options }: Omit<Target, "report">) {
    setOutcome(null);
    setProgress({ label: "Reading the files", done: 0, total: 0 });
    let summaries: ImportSummary[];
    try {
      summaries = await run(await choose(), { slug, options, report: setProgress });
    } catch (error) {
      summaries = [failureOf("The folder", error)];
    }
    setProgress(null);
    if (summaries.length === 0) return;
    setOutcome({ slug, summaries });
    router.refresh();
  }

  return { take, folders, forgetFolders: () => setFolders([]), progress, outcome };
}
