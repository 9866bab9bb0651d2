import { NUMBERS, Topic } from "@/components/report/parts";
import { Section } from "@/components/ui/page";
import { VerdictName } from "@/components/ui/wording";
import { pointsFor } from "@/lib/consensus/leaderboard";
import { formatPoints } from "./format";

const EXAMPLE = [
  ["mitigated", 0.8],
  ["bug", 0.2],
] as const;

export function ScoreRules() {
  return (
    <Section title="How the score works">
      <div className="grid gap-x-10 gap-y-4 md:grid-cols-2 [&_p]:text-muted">
        <Topic title="Which votes count">
          <p>
            Your first vote on a finding, here or on GitHub, if it was unsettled and you had not seen its
            results. A slip that you undo before they are shown costs nothing.
          </p>
          <p>
            It is judged once the finding settles, against the experts or the other reviewers, and never
            against itself. Until then its points are pending, and only break ties.
          </p>
          <p>
            Accuracy is the share of judged votes that were right. Its 95% interval narrows as more are
            judged.
          </p>
        </Topic>
        <Topic title="What they earn">
          <p>
            A right vote earns 100 points less the percentage of settled findings that have its verdict. A
            wrong one loses twice that percentage, so guessing does not pay.
          </p>
          <table className={`${NUMBERS} [&_tr>*]:py-1.5`}>
            <thead>
              <tr>
                <th>If one finding in five is a bug</th>
                <th>Right</th>
                <th>Wrong</th>
              </tr>
            </thead>
            <tbody>
              {EXAMPLE.map(([verdict, share]) => (
                <tr key={verdict}>
                  <th scope="row">
                    You vote <VerdictName verdict={verdict} />
                  </th>
                  <td>{`+${formatPoints(Math.round(pointsFor(true, share)))}`}</td>
                  <td>{formatPoints(Math.round(pointsFor(false, share)))}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Topic>
      </div>
    </Section>
  );
}
