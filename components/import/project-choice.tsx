import { useEffect, useRef } from "react";
import { TextField } from "@/components/ui/fields";
import type { ListedProject } from "@/lib/projects/list-projects";

export const findNamed = (projects: ListedProject[], name: string): ListedProject | undefined =>
  projects.find(({ slug, formerNames }) => [slug, ...formerNames].includes(name.trim()));

function refusalBy({ slug, isSample, isArchived }: ListedProject): string {
  if (isSample) return `“${slug}” is the sample, which is made to be thrown away. Name another project.`;
  return isArchived ? `“${slug}” is archived. Unarchive it in its settings, or name another project.` : "";
}

/** The usual project under its present name, unless that takes no files. */
export function firstName(projects: ListedProject[]): string {
  const usual = findNamed(projects, "default");
  return usual && refusalBy(usual) ? "" : (usual?.slug ?? "default");
}

type Props = { projects: ListedProject[]; name: string; onChange: (name: string) => void };

/** Says where the files will go before they are dropped, since a mistyped name would make a project. */
export function ProjectChoice({ projects, name, onChange }: Props) {
  const named = findNamed(projects, name);
  const refusal = named ? refusalBy(named) : "";
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.setCustomValidity(refusal), [refusal]);
  // It may have been typed in before the script had loaded.
  useEffect(() => onChange(field.current?.value ?? ""), [onChange]);
  const offered = projects.filter((project) => !refusalBy(project));
  const fate = named ? `The files are added to “${named.slug}”.` : "The files make a new, private project.";
  return (
    <div className="flex flex-col gap-1 text-xs">
      <div className="text-sm">
        <TextField
          ref={field}
          label="Project"
          name="project"
          value={name}
          onChange={(event) => onChange(event.target.value)}
          pattern=".*\S.*"
          required
        />
      </div>
      <p aria-live="polite" className={`wrap-anywhere ${refusal ? "text-bug" : "text-muted"}`}>
        {refusal || (name.trim() && fate)}
      </p>
      {offered.length > 0 && (
        <fieldset
          aria-label="Existing projects"
          className="flex max-h-24 min-w-0 flex-wrap gap-1 overflow-y-auto p-0.5"
        >
          {offered.map(({ slug }) => (
            <button
              key={slug}
              type="button"
              aria-pressed={slug === named?.slug}
              className="button min-h-6 max-w-full px-2 aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => onChange(slug)}
            >
              <span className="truncate">{slug}</span>
            </button>
          ))}
        </fieldset>
      )}
    </div>
  );
}
