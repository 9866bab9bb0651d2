import { type Alert, snippetLines } from "@/lib/finding/alert";
import { type SamplePattern, samplePatterns } from "@/lib/review/practice/patterns";
import { claimOf, type SampleClaim } from "./claims";

const SUBTEST: SampleClaim = ["goroutine", 2, { "Run/2": "fullName/2 tRunner/2" }];

/** By pattern. File names say nothing of the answer. */
const CLAIMS: Record<string, [path: string, ...SampleClaim]> = {
  "append-address": ["intake/receive.go", "reassigned", 2],
  "field-address-of-value": ["intake/tags.go", "reassigned", 2],
  "field-address-of-pointer": ["intake/stickers.go", "reassigned", 2],
  "slice-of-array": ["wire/frames.go", "reassigned", 2],
  "slice-of-array-copied": ["wire/packets.go", "reassigned", 2],
  "slice-of-string": ["routes/cities.go", "reassigned", 2],
  "go-pointer-receiver": ["shipping/depart.go", "closure", 4],
  "defer-pointer-receiver": ["shipping/latches.go", "closure", 3],
  "go-method-unknown-receiver": ["signals/beacons.go", "closure", 3],
  "go-closure": ["ledger/entries.go", "closure", 5],
  "defer-closure": ["ledger/closing.go", "closure", 3],
  "defer-by-value": ["ledger/opening.go", "closure", 2],
  "subtest-parallel": ["ledger/entries_test.go", ...SUBTEST],
  "subtest-serial": ["ledger/opening_test.go", ...SUBTEST],
  "errgroup-closure": ["crew/shifts.go", "third-party", 3, { "Go/1": "Add/1 done/0", "done/0": "Done/0" }],
  "shadow-copy": ["intake/accept.go", "reassigned", 3],
  "go-by-value-argument": ["crew/rota.go", "closure", 5],
  "assign-then-break": ["search/bay.go", "reassigned", 3],
  "assign-then-return": ["search/aisle.go", "reassigned", 3],
  "assign-without-exit": ["search/lightest.go", "reassigned", 3],
  "break-leaves-switch-only": ["search/class.go", "reassigned", 4],
  "break-leaves-inner-loop-only": ["search/limits.go", "reassigned", 4],
  "labelled-break": ["search/quota.go", "reassigned", 5],
  "wait-within-iteration": ["crew/handover.go", "closure", 5],
  "stored-in-map": ["catalog/index.go", "reassigned", 2],
  "struct-literal-via-local": ["catalog/dockets.go", "literal", 2],
  "sent-on-channel": ["conveyor/belt.go", "reassigned", 2],
  "callee-only-reads": ["scales/total.go", "store", 3, { "weigh/1": "tare/1 record/1", "record/1": "put/2" }],
  "callee-unknown": [
    "conveyor/gate.go",
    "store",
    2,
    {
      "Admit/1": "inspect/1 enqueue/1",
      "inspect/1": "record/1",
      "enqueue/1": "push/1",
      "record/1": "push/1",
    },
  ],
  "callee-keeps-field-address": ["catalog/names.go", "store", 3, { "tagOf/1": "intern/1" }],
  "closure-stored": ["signals/hooks.go", "closure", 2],
  "three-clause-address": ["yard/slots.go", "reassigned", 2],
  "three-clause-body-copy": ["yard/bays.go", "closure", 6],
  "register-once-reads-current": ["yard/watch.go", "closure", 4],
  "address-as-map-key": ["scales/tally.go", "reassigned", 3],
};

const REPOSITORIES = ["example/depot", "example/freight", "example/warehouse"];
const FORK = "example/depot-fork";

export type SnippetFinding = { alert: Partial<Alert>; pattern: SamplePattern };

/** A finding for each pattern. Two in three have a copy in a fork, as many real findings do. */
export function snippetFindings(): SnippetFinding[] {
  const originals = samplePatterns().map((pattern, index) => {
    const entry = CLAIMS[pattern.id];
    if (!entry) throw new Error(`The sample has no message for the pattern “${pattern.id}”.`);
    const [path, ...claim] = entry;
    const snippet = `${pattern.code}\n`;
    const linesAbove = 20 + ((index * 37) % 90);
    const alert = {
      repository: REPOSITORIES[index % REPOSITORIES.length],
      path,
      startLine: linesAbove + 1,
      endLine: linesAbove + snippetLines(snippet).length,
      snippet,
      ...claimOf(pattern.variable, claim, linesAbove),
    };
    return { alert, pattern };
  });
  const copies = originals
    .filter((_, index) => index % 3 !== 1)
    .map(({ alert, pattern }) => ({ alert: { ...alert, repository: FORK }, pattern }));
  return [...originals, ...copies];
}
