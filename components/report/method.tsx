import { Section } from "@/components/ui/page";
import { VERDICTS } from "@/lib/finding/verdict";
import { USUAL_WORDING } from "@/lib/finding/wording";
import { Count, type ReportProps } from "./count";

const TOTALS = {
  inRounds:
    "They come from the audit: random draws, answered by experts. Predictions that do not depend on the draw narrow them, through a regression estimator whose bias the audit corrects. They count fixed findings too, and never contradict an expert's answer. Intervals are Wilson's, at 95% and at the effective sample size.",
  fromOneDraw:
    "They come from the audit alone: a random draw of the findings in scope, answered by experts. Intervals are Wilson's, at 95%, corrected for a finite population.",
};

export function Method({ report: { scope, counts, lists, wording, standingRules }, slug }: ReportProps) {
  const { includesTests, includesVendored, agreeingVotes, threshold, unit } = scope;
  const leftOut = [
    !includesTests && "test code",
    !includesVendored && "vendored code",
    "what the analyzer no longer reports",
  ];
  const crowdRule =
    agreeingVotes === null
      ? `from two votes and ${Number((threshold * 100).toFixed(1))}% confidence`
      : `with ${agreeingVotes} agreeing votes`;
  return (
    <Section title="Scope and method">
      <dl className="grid gap-x-6 gap-y-1 sm:grid-cols-[6rem_1fr] sm:gap-y-2 [&>dd]:text-muted max-sm:[&>dd]:mb-2 [&>dt]:font-medium">
        <dt>Scope</dt>
        <dd>
          <Count figure={scope.findings} slug={slug} noun="finding" />
          {scope.fixed && scope.fixed.count > 0 && (
            <>
              {" and "}
              <Count figure={scope.fixed} slug={slug} noun="fixed one" />
            </>
          )}
          {" in "}
          <Count figure={lists?.loops ?? counts.loops} slug={slug} noun={`distinct ${unit}`} />
          {`. Findings with the same code and the same variable or rule are one ${unit}. `}
          {`Left out are ${new Intl.ListFormat("en-GB").format(leftOut.filter((part) => part !== false))}: `}
          <Count figure={scope.leftOut} slug={slug} noun="finding" />
          {scope.fixed?.count ? ", though the totals count the fixed ones." : "."}
        </dd>
        {wording && (
          <>
            <dt>Question</dt>
            <dd className="wrap-anywhere">
              {VERDICTS.map((verdict) => `${wording[verdict].name}: ${wording[verdict].meaning}`).join(" ")}
            </dd>
          </>
        )}
        <dt>Verdicts</dt>
        <dd>
          {`Experts settle a finding when they agree, and a maintainer's ruling outranks them. The crowd settles one ${crowdRule}${scope.crowdSettlesDesirable ? "" : `, but never as ${(wording ?? USUAL_WORDING).desirable.name}`}. `}
          Confidence comes from a Bayesian Dawid-Skene model, which weighs each vote by its reviewer's record
          and is calibrated on the audit.
        </dd>
        {standingRules && standingRules.covered.count > 0 && (
          <>
            <dt>Rules</dt>
            <dd>
              {"Maintainers' standing rules cover "}
              <Count figure={standingRules.covered} slug={slug} noun="finding" />
              {
                ". No figure counts a rule as a verdict. Rules leave none out of the audit, the estimates or the settled counts, and "
              }
              <Count figure={standingRules.leftOutOfProgress} slug={slug} />
              {" out of the work that is left."}
            </dd>
          </>
        )}
        <dt>Totals</dt>
        <dd>
          {scope.fixed ? TOTALS.inRounds : TOTALS.fromOneDraw} Per {unit}, each of n copies counts for 1/n.
          The intervals allow for chance in the draw, but not for experts' mistakes.
        </dd>
      </dl>
    </Section>
  );
}
