import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import { wilsonInterval } from "./interval";

export type Judged = ReturnType<typeof judgeAgainst>;

/** One judge's verdicts against the audit's answers. A finding on which it gave none is left out, and counted apart. */
export function judgeAgainst(
  audit: ReadonlyMap<string, string>,
  verdictOf: (id: string) => string | undefined,
) {
  const calls = [...audit].flatMap(([id, answer]) => {
    const given = verdictOf(id);
    return given === undefined ? [] : [{ answer, given }];
  });
  const shareOf = (among: typeof calls, test: (call: (typeof calls)[number]) => boolean) => {
    const count = among.filter(test).length;
    return { count, of: among.length, share: wilsonInterval(count, among.length) };
  };
  const answered = (answer: Verdict) => calls.filter((call) => call.answer === answer);
  return {
    undecided: audit.size - calls.length,
    right: shareOf(calls, ({ answer, given }) => answer === given),
    bugsMissed: shareOf(answered("bug"), ({ given }) => given !== "bug"),
    /** A row for each answer of the experts, with a cell for each verdict of the judge. */
    confusion: VERDICTS.map((answer) => ({
      answer,
      cells: VERDICTS.map((verdict) => ({
        verdict,
        ...shareOf(answered(answer), ({ given }) => given === verdict),
      })),
    })),
  };
}
