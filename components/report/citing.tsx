import { CopyButton } from "@/components/ui/copy-button";
import { ExternalLink } from "@/components/ui/external-link";
import { countOf, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { LICENCES } from "@/lib/report/citation";
import type { Publication } from "@/lib/report/view-publication";
import { Quoted } from "./parts";

export function Sources({ publication: { report } }: { publication: Publication }) {
  if (!report.sources?.rows.length) return null;
  const { rows, moreRows } = report.sources;
  return (
    <Section
      title="What was analyzed"
      lead="Each tool's latest run on the default branch. A finding that has been fixed comes from an earlier one."
    >
      <ul>
        {rows.map(({ tool, toolVersion, repository, commit, findings }) => (
          <li
            key={[tool, toolVersion, repository, commit].join()}
            className="flex justify-between gap-3 border-t py-2 last:pb-0"
          >
            <div className="min-w-0 wrap-anywhere">
              {`${tool} ${toolVersion ?? "(version not given)"}`}
              <p className="text-xs text-muted">
                {[repository, commit ? `at ${commit}` : "commit not given"].filter(Boolean).join(" ")}
              </p>
            </div>
            <span className="whitespace-nowrap">{countOf(findings, "finding")}</span>
          </li>
        ))}
      </ul>
      {moreRows > 0 && <p className="text-muted">{`sources.csv has ${formatCount(moreRows)} more.`}</p>}
    </Section>
  );
}

export function Citing({ publication: { report, citation } }: { publication: Publication }) {
  const licence = report.about?.licence && LICENCES[report.about.licence];
  return (
    <Section
      title="Cite it"
      lead={
        licence ? (
          <>
            Its figures and tables are under the licence{" "}
            <ExternalLink href={licence.url}>{licence.name}</ExternalLink>.
          </>
        ) : (
          "Its publisher has named no licence."
        )
      }
    >
      {Object.entries({ "In a sentence": citation.text, "For BibTeX": citation.bibtex }).map(
        ([name, text]) => (
          <div key={name} className="flex flex-wrap items-end gap-2">
            <div className="min-w-0 flex-1 basis-64">
              <Quoted text={text}>{`${name}:`}</Quoted>
            </div>
            <CopyButton text={text} />
          </div>
        ),
      )}
    </Section>
  );
}
