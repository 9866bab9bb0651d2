"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { Checkbox, TextField } from "@/components/ui/fields";
import { withQuery } from "@/components/ui/paths";
import { ProgressBar } from "@/components/ui/progress-bar";
import { messageOf } from "@/lib/errors";
import type { ImportSummary } from "@/lib/ingest/summary";
import { ImportOutcome } from "./import-outcome";
import { upload } from "./upload";

/** With no project, it asks for a new one's name. */
export function DropZone({ project }: { project?: { slug: string; isPublic: boolean } }) {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const [progress, setProgress] = useState<{ done: number; total: number } | null>(null);
  const [outcome, setOutcome] = useState<{ slug: string; summaries: ImportSummary[] } | null>(null);

  async function importFiles(files: File[]) {
    if (!form.current?.reportValidity() || files.length === 0) return;
    const { project: typed, ...options } = Object.fromEntries(new FormData(form.current)) as Record<
      string,
      string
    >;
    const slug = project?.slug ?? typed?.trim();
    if (!slug) return;
    const total = files.reduce((sum, file) => sum + file.size, 0);
    const summaries: ImportSummary[] = [];
    let sent = 0;
    setOutcome(null);
    for (const file of files) {
      const path = withQuery(`/api/v1/projects/${encodeURIComponent(slug)}/imports`, {
        ...options,
        name: file.name,
      });
      setProgress({ done: sent, total });
      summaries.push(
        await upload(path, file, (bytes) => setProgress({ done: sent + bytes, total })).catch((error) => ({
          created: 0,
          updated: 0,
          unchanged: 0,
          skipped: 0,
          failed: [{ item: file.name, reason: messageOf(error) }],
        })),
      );
      sent += file.size;
    }
    setProgress(null);
    setOutcome({ slug, summaries });
    router.refresh();
  }

  return (
    <form ref={form} className="flex flex-col gap-3" onSubmit={(event) => event.preventDefault()}>
      {!project && (
        <TextField label="Project" name="project" defaultValue="default" pattern=".*\S.*" required />
      )}
      {project?.isPublic && (
        <Checkbox name="public" required label="Anyone may read the code in these files." />
      )}
      <details>
        <summary className="text-xs text-muted">For a SARIF log or a coverage profile</summary>
        <div className="mt-2 flex flex-wrap gap-2">
          <TextField label="Repository" name="repository" placeholder="OWNER/REPO" />
          <TextField label="Commit" name="commit" placeholder="Its hash" />
        </div>
      </details>
      <label className="relative flex flex-col items-center gap-1 rounded-lg border-2 border-dashed border-strong-line px-4 py-6 text-center hover:border-accent hover:bg-accent-soft has-focus-visible:border-accent has-focus-visible:bg-accent-soft">
        <FileUp size={22} className="text-muted" />
        <span className="font-medium">Drop files here, or choose them</span>
        {/* The input covers the whole zone, so the browser itself takes what is dropped. */}
        <input
          type="file"
          multiple
          disabled={progress !== null}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={({ currentTarget: input }) => {
            void importFiles([...(input.files ?? [])]);
            input.value = "";
          }}
        />
      </label>
      {progress && <ProgressBar label="Importing" {...progress} />}
      <div aria-live="polite">{outcome && <ImportOutcome {...outcome} />}</div>
    </form>
  );
}
