import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { RequestError } from "@/components/ui/request";
import { messageOf } from "@/lib/errors";
import type { UploadStatus } from "@/lib/ingest/uploads/upload-status";
import type { Chosen, ChosenFolder } from "./chosen-files";
import { filesToImport, importChosen, type Target } from "./import-chosen";
import type { Progress } from "./upload";

/** A folder and its logs may be chosen together, or one after the other in either order. `explain` words a refusal. */
export function useImport(explain: (message: string) => string) {
  const router = useRouter();
  const [folders, setFolders] = useState<ChosenFolder[]>([]);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const [sent, setSent] = useState<UploadStatus>();
  const withoutSource = useRef<{ slug: string; files: File[] }>(null);

  async function send(chosen: Chosen, target: Target): Promise<void> {
    const { slug } = target;
    const source = chosen.folders.length > 0 ? chosen.folders : folders;
    setFolders(source);
    const given = await filesToImport(chosen);
    const earlier = withoutSource.current?.slug === slug ? withoutSource.current.files : [];
    const files = given.length > 0 ? given : earlier;
    withoutSource.current = source.length === 0 ? { slug, files } : null;
    if (files.length > 0) setSent(await importChosen({ files, folders: source }, target));
  }

  async function take(choose: () => Chosen | Promise<Chosen>, { slug, options }: Omit<Target, "report">) {
    setProblem(null);
    setProgress({ label: "Reading the files", done: 0, total: 0 });
    try {
      await send(await choose(), { slug, options, report: setProgress });
    } catch (error) {
      setProblem(explain(messageOf(error)));
      // The project has changed since the page was made. If it is public now, the page lacks the box that confirms that.
      if (error instanceof RequestError && error.status === 409) router.refresh();
    }
    setProgress(null);
  }

  return { take, folders, forgetFolders: () => setFolders([]), progress, problem, sent };
}
