import { filterTitle, ruleText, valueText } from "@/components/findings/facet-text";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/fields";
import { countOf, formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { auditPath, findingsPath } from "@/components/ui/paths";
import type { ProjectReport } from "@/lib/report/view-report";
import { DrawForm } from "./draw-form";
import { Folded } from "./parts";

const UNFOLDED_ROUNDS = 5;

type Round = ProjectReport["rounds"][number];

const waitingIn = ({ drawn, answered, disputed }: Round): number => drawn - answered - disputed;

/** Leads to what the audit lacks: an answer, then a ruling, then another draw. */
export function AuditButton({ report: { project, rounds, bugs } }: { report: ProjectReport }) {
  const { slug } = project;
  const next = rounds.some((round) => waitingIn(round) > 0)
    ? {
        href: auditPath(slug),
        text: rounds.some(({ answered }) => answered > 0) ? "Continue the audit" : "Start the audit",
      }
    : rounds.some(({ disputed }) => disputed > 0)
      ? {
          href: findingsPath(slug, { audit: true, status: "disputed", branch: "*", results: "all" }),
          text: "Rule on the disputes",
        }
      : !(bugs.available && bugs.isExact) && { href: "#audit", text: "Extend the audit" };
  return (
    next && (
      <Link href={next.href} className="button button-primary print:hidden">
        {next.text}
      </Link>
    )
  );
}

type Props = { report: ProjectReport; drawMore: FormAction; savePredictor: FormAction };

export function AuditSection({ report, drawMore, savePredictor }: Props) {
  const { project, bugs, counts, breakdowns, models } = report;
  const { slug } = project;
  const rounds = report.rounds.toReversed();
  if (counts.findings === 0) return null;
  const subjects = breakdowns.flatMap(({ dimension, rows }) =>
    rows.flatMap(({ subject, tool, value, findings }) => {
      const name =
        tool === null
          ? `${filterTitle(dimension)}: ${valueText(dimension, value)}`
          : `Rule: ${ruleText(tool, value)}`;
      return subject === null || findings.count === counts.findings
        ? []
        : [[subject, `${name} (${formatCount(findings.count)})`]];
    }),
  );
  const isExact = bugs.available && bugs.isExact;
  return (
    <Section
      id="audit"
      title="The audit"
      lead="Each round is a random draw for experts to answer. Draw from one rule, tool or repository to give its row an estimate. A round cannot be taken back."
    >
      <Rounds slug={slug} rounds={rounds.slice(0, UNFOLDED_ROUNDS)} />
      {rounds.length > UNFOLDED_ROUNDS && (
        <Folded summary={countOf(rounds.length - UNFOLDED_ROUNDS, "earlier round")}>
          <Rounds slug={slug} rounds={rounds.slice(UNFOLDED_ROUNDS)} />
        </Folded>
      )}
      {!isExact && (
        <DrawForm
          slug={slug}
          action={drawMore}
          subjects={{ "": "All findings", ...Object.fromEntries(subjects) }}
        />
      )}
      {models.length > 0 && (
        <ActionForm action={savePredictor} submit="Use" hidden={{ project: slug }} isInline>
          <SelectField
            label="Narrow the estimates with"
            name="predictor"
            options={{
              "": "The crowd's votes",
              ...Object.fromEntries(models.map(({ name }) => [name, `The model ${name}`])),
            }}
            defaultValue={models.find(({ isPredictor }) => isPredictor)?.name ?? ""}
          />
        </ActionForm>
      )}
    </Section>
  );
}

function describeSubject({ tool, kind, ...others }: Round["filters"]): string {
  const rule =
    tool !== undefined && kind !== undefined ? [ruleText(tool, kind)] : [tool ?? kind ?? []].flat();
  const rest = Object.entries(others).map(
    ([name, value]) => `${filterTitle(name)}: ${valueText(name, value)}`,
  );
  return [...rule, ...rest].join(", ") || "all findings";
}

function Rounds({ slug, rounds }: { slug: string; rounds: Round[] }) {
  return (
    <ul aria-label="Rounds">
      {rounds.map((round) => {
        const { id, createdAt, filters, isOfLaterFindings, drawn, answered } = round;
        const drawnHere = { auditRound: id ?? "open" };
        return (
          <li key={id ?? "open"} className="flex items-center justify-between gap-3 border-t py-2">
            <div className="min-w-0 wrap-anywhere">
              <Link href={findingsPath(slug, { ...drawnHere, branch: "*" })} className="link">
                {countOf(drawn, "finding")}
              </Link>
              {` from ${isOfLaterFindings ? "those that came later" : describeSubject(filters)}`}
              <p className="text-xs text-muted">
                {`${createdAt ? formatTime(createdAt) : "Drawn automatically"} · ${formatCount(answered)} answered`}
              </p>
            </div>
            {waitingIn(round) > 0 && (
              <Link href={auditPath(slug, drawnHere)} className="button print:hidden">
                {`Answer ${formatCount(waitingIn(round))}`}
              </Link>
            )}
          </li>
        );
      })}
    </ul>
  );
}
