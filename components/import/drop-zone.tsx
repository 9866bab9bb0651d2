"use client";

import { FileUp, FolderOpen } from "lucide-react";
import { type ChangeEvent, type DragEvent, useRef, useState } from "react";
import { pointAtField } from "@/components/ui/field-problem";
import { Checkbox, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { inPageWords } from "@/lib/ingest/advice";
import type { ListedProject } from "@/lib/projects/list-projects";
import { type Chosen, fromDrop, fromPicker } from "./chosen-files";
import { LatestImport } from "./latest-import";
import { findNamed, firstName, ProjectChoice } from "./project-choice";
import { useImport } from "./use-import";

/** React's types lack it. */
const PICKS_A_FOLDER = { webkitdirectory: "" };

type Props = { project?: { slug: string; isPublic: boolean }; projects?: ListedProject[] };

/** With no `project`, it asks for one of `projects`, or a new one's name. */
export function DropZone({ project, projects = [] }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const { take, folders, forgetFolders, progress, problem, sent } = useImport((message) =>
    inPageWords(form.current ? pointAtField(form.current, message) : message),
  );
  const [name, setName] = useState(() => firstName(projects));
  const target = project ?? findNamed(projects, name);

  function submit(choose: () => Chosen | Promise<Chosen>) {
    if (progress || !form.current?.reportValidity()) return;
    const { project: typed, ...options } = Object.fromEntries(new FormData(form.current)) as Record<
      string,
      string
    >;
    const slug = project?.slug ?? typed?.trim();
    if (slug) void take(choose, { slug, options });
  }

  function takeInput({ currentTarget: input }: ChangeEvent<HTMLInputElement>) {
    const files = [...(input.files ?? [])];
    if (files.length > 0) submit(() => (input.webkitdirectory ? fromPicker(files) : { files, folders: [] }));
    input.value = "";
  }

  function takeFolders(event: DragEvent) {
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return;
    event.preventDefault();
    submit(() => fromDrop(entries));
  }

  return (
    <form ref={form} className="flex flex-col gap-3" onSubmit={(event) => event.preventDefault()}>
      {!project && <ProjectChoice projects={projects} name={name} onChange={setName} />}
      {target?.isPublic && (
        <Checkbox key={target.slug} name="public" required label="Anyone may read the code in these files." />
      )}
      <details>
        <summary className="text-xs text-muted">For a SARIF log or a coverage profile</summary>
        <div className="mt-2 flex flex-wrap gap-2">
          <TextField label="Repository" name="repository" placeholder="OWNER/REPO" />
          <TextField label="Branch" name="branch" placeholder="The default branch" />
          <TextField label="Commit" name="commit" placeholder="Its hash" />
        </div>
        <Checkbox name="partial" label="The run looked at only part of the code, so it closes nothing." />
      </details>
      <label className="relative flex flex-col items-center gap-1 rounded-lg border-2 border-dashed border-strong-line px-4 py-6 text-center hover:border-accent hover:bg-accent-soft has-focus-visible:border-accent has-focus-visible:bg-accent-soft">
        <FileUp size={22} className="text-muted" />
        <span className="font-medium">Drop files here, or choose them</span>
        <span className="text-xs text-muted">
          Logs dropped together are one run. Add their folder of source.
        </span>
        {/* The input covers the whole zone, so the browser itself takes files that are dropped. */}
        <input
          type="file"
          multiple
          disabled={progress !== null}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={takeInput}
          onDrop={takeFolders}
        />
      </label>
      <div>
        <button
          type="button"
          className="button"
          onClick={() => form.current?.reportValidity() && folderInput.current?.click()}
        >
          <FolderOpen size={16} /> Choose a folder of source
        </button>
        <input ref={folderInput} type="file" hidden onChange={takeInput} {...PICKS_A_FOLDER} />
      </div>
      {progress && <ProgressBar {...progress} />}
      <div aria-live="polite" className="flex flex-col gap-2">
        {progress && (
          <p className="text-muted">{progress.label}… Keep this tab open until the import starts.</p>
        )}
        {folders.length > 0 && !progress && (
          <p className="text-muted wrap-anywhere">
            Logs that you drop or choose now get {folders.map(({ name }) => `“${name}”`).join(" and ")} as
            their source.{" "}
            <button type="button" className="link" onClick={forgetFolders}>
              Go on without it
            </button>
          </p>
        )}
        {problem && <Notice kind="error">{problem}</Notice>}
        {!progress && !problem && <LatestImport project={project} sent={sent} />}
      </div>
    </form>
  );
}
