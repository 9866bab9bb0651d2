import { estimateBugs } from "./bug-estimate";
import { fitConsensus } from "./fit";
import { crowdFrame } from "./predictions";
import { itemOf, singleRound } from "./rounds";
import type { Vote } from "./vote-table";

type Input = {
  votes: Vote[];
  items: Iterable<string>;
  labels?: readonly string[];
  /** One random draw from all of the items. */
  audit: ReadonlyMap<string, string>;
  /** Every known answer. Those outside the audit only bound the estimate. */
  gold: ReadonlyMap<string, string>;
};

/** The report's estimate, for any label of any votes. The predictions come from the votes alone. */
export function estimateLabelShare({ votes, items, labels, audit, gold }: Input, label: string) {
  const ids = [...new Set([...items, ...gold.keys()])].sort();
  const frame = crowdFrame(ids, fitConsensus({ votes, labels }), label);
  return estimateBugs(
    ids.map((id) => itemOf(id, gold.get(id), 1, label)),
    [singleRound(frame, [...audit.keys()].sort())],
  );
}
