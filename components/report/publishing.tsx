import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox, SelectField, TextField } from "@/components/ui/fields";
import { countOf, formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { LICENCES } from "@/lib/report/citation";
import type { ProjectReport } from "@/lib/report/view-report";

const LICENCE_OPTIONS = {
  "": "None",
  ...Object.fromEntries(Object.entries(LICENCES).map(([id, { name }]) => [id, name])),
};

type Props = { report: ProjectReport; publish: FormAction; withdraw: FormAction };

export function Publishing({ report: { project, publications }, publish, withdraw }: Props) {
  return (
    <Section
      title="Publish"
      lead="A dated, frozen copy at a public address, with every vote under a pseudonym, also on findings that are still open. It holds no code or reasons."
    >
      <ActionForm action={publish} submit="Publish a copy" hidden={{ project: project.slug }}>
        <div className="grid gap-3 sm:grid-cols-[2fr_2fr_1fr]">
          <TextField label="Title" name="title" maxLength={200} placeholder={`Report on ${project.slug}`} />
          <TextField
            label="Authors"
            name="authors"
            maxLength={500}
            hint="For the citation. Separate them with semicolons."
          />
          <SelectField label="Licence" name="licence" options={LICENCE_OPTIONS} />
        </div>
        <div>
          <Checkbox
            name="hasPlaces"
            label="Make it a data set: anyone may see each finding's path, lines and message, which can quote code. That includes bugs that are not fixed."
          />
          {!project.isPublic && (
            <Checkbox
              name="confirmPublic"
              label="This project is private. Anyone may see its name, its repositories and commits, its tools, rules, tags and models, and the verdicts."
            />
          )}
        </div>
      </ActionForm>
      {publications.length > 0 && (
        <ul aria-label="Published copies">
          {publications.map(({ id, createdAt, title, findings, audited, hasPlaces }) => (
            <li
              key={id}
              className="flex flex-wrap items-center justify-between gap-2 border-t py-2 last:pb-0"
            >
              <div className="min-w-0 wrap-anywhere">
                <Link href={`/published/${id}`} className="link">{`${title || "Copy"} (${id})`}</Link>
                <p className="text-xs text-muted">
                  {[
                    formatTime(createdAt),
                    countOf(findings, "finding"),
                    `${formatCount(audited)} audited`,
                    hasPlaces && "with places",
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </div>
              <Withdrawal action={withdraw} hidden={{ project: project.slug, id }} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

export function Withdrawal({ action, hidden }: { action: FormAction; hidden: Record<string, string> }) {
  return (
    <details className="open:w-full print:hidden">
      <summary className="button button-quiet">Withdraw…</summary>
      <p className="my-2 text-muted">Its address stops working for good, also for those who cite it.</p>
      <ActionForm action={action} submit="Withdraw this copy" hidden={hidden} />
    </details>
  );
}
