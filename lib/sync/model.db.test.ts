// People vote on both sides while GitHub fails and workers restart. The model knows only what each person
// last meant. SEEDS=1,2,3 tries other sequences.
import fc from "fast-check";
import { expect, test } from "vitest";
import { FAILURES } from "@/e2e/fake-github/failures";
import { db } from "@/lib/db/engine/client";
import { findVote } from "@/lib/db/votes/votes";
import { AppError } from "@/lib/errors";
import { VERDICT_REACTIONS, VERDICTS } from "@/lib/finding/verdict";
import { forgetProcessState, github, HOURS, MINUTES, pass, signIn } from "@/test/github";
import { hasPostgresServer } from "@/test/scratch-sites";
import { makeTracker, push, vote, votesOn } from "@/test/tracker";
import { writeLabels } from "./labels/write-labels";
import { refreshFinding } from "./refresh-finding";
import { syncProject } from "./sync-project";

const SEEDS = (process.env.SEEDS ?? "1").split(",").map(Number);
/** Embedded Postgres takes twice as long over each, so by default it plays only the start of the sequence. */
const OPERATIONS = hasPostgresServer || process.env.SEEDS ? 2_000 : 250;
/** A later change would hide a wrong outcome, so both sides are also compared on the way. */
const SETTLE_EVERY = 125;
const ISSUES = 8;
const EXPERTS = ["expert-1", "expert-2"];
const PEOPLE = [...EXPERTS, "voter-1", "voter-2"];
const EMOJI = { bug: "-1", mitigated: "+1", desirable: "rocket" };

const WEIGHTS = { voteHere: 16, reactThere: 20, push: 14, sweep: 7, refresh: 5, labels: 4, wait: 12 };
const TROUBLES = { failRead: 4, failWrite: 4, loseAnswer: 5, expire: 4, revoke: 1, signIn: 4, lock: 2 };
const kinds = Object.entries({ ...WEIGHTS, ...TROUBLES }).flatMap(([kind, weight]) =>
  Array(weight).fill(kind),
);

const anyOperation = fc.record({
  kind: fc.constantFrom(...kinds),
  login: fc.constantFrom(...PEOPLE),
  index: fc.nat(ISSUES - 1),
  verdict: fc.constantFrom(...VERDICTS, null),
  failure: fc.constantFrom(...Object.keys(FAILURES)),
  /** What happens to a job at its `nth` request. */
  twist: fc.constantFrom(null, null, "restart", "vote", "vote", "hole"),
  nth: fc.nat(2),
});

const only = (verdicts) => (verdicts.length === 1 ? verdicts[0] : null);

class Simulation {
  /** By issue and login: the verdicts that both sides should end with. */
  meant = Array.from({ length: ISSUES }, () => Object.fromEntries(PEOPLE.map((login) => [login, []])));
  /** Each verdict that a person ever chose on GitHub itself. */
  chosenThere = new Set();

  constructor(
    readonly scene,
    readonly callers,
  ) {}

  stored = ({ index, login }) => findVote(this.scene.ids[index], this.callers[login].reviewer.id);

  async voteHere({ index, login, verdict }) {
    if (verdict === ((await this.stored({ index, login }))?.verdict ?? null)) return;
    await vote(this.callers[login], this.scene.ids[index], verdict);
    this.meant[index][login] = verdict ? [verdict] : [];
  }

  async reactThere({ index, login, verdict, nth }) {
    const issue = this.scene.issues[index];
    const waiting = await this.stored({ index, login }).then((row) => (row?.isUnpushed ? row : null));
    // Against a waiting vote a reaction wins only when clearly later, and a removal loses.
    if (waiting) pass(6 * MINUTES);
    const isAlreadyOverruled = waiting && only(this.meant[index][login]) !== waiting.verdict;
    // Whether taking back such a reaction counts depends on whether a sweep saw it, which no person can know.
    if (issue.isLocked || (isAlreadyOverruled && (!verdict || verdict === waiting.verdict))) return;

    const keepsOthers = !waiting && verdict && nth === 0;
    if (!keepsOthers) for (const content of issue.reactionsOf(login)) issue.unreact(login, content);
    if (verdict) issue.react(login, VERDICT_REACTIONS[verdict]);
    const held = VERDICTS.filter((each) => issue.reactionsOf(login).includes(VERDICT_REACTIONS[each]));
    for (const each of held) this.chosenThere.add(`${index} ${login} ${each}`);
    if (verdict || !waiting) this.meant[index][login] = held;
  }

  push = (operation) => this.runJob(operation, push);
  labels = (operation) => this.runJob(operation, (signal) => writeLabels(this.scene.projectId, signal));
  refresh = (operation) =>
    this.runJob(operation, (signal) => refreshFinding(this.scene.ids[operation.index], signal));

  async sweep(operation) {
    const hole = operation.twist === "hole" && this.scene.issues[operation.index].reactions[operation.nth];
    if (hole) hole.isUnreadable = true;
    await this.runJob(operation, (signal) => this.scene.sweep({ signal }));
    if (hole) hole.isUnreadable = false;
  }

  async runJob(operation, job) {
    const stop = new AbortController();
    let isRunning = true;
    const interrupt = async (proper) => {
      const answer = await proper();
      if (operation.twist === "restart") stop.abort();
      if (operation.twist !== "vote") return answer;
      // The vote changes on the very issue that a push is busy with. Under another job, it is pushed as well.
      const { login } = github.requests.at(-1);
      const isPush = PEOPLE.includes(login);
      const number = github.requests.findLast(({ variables }) => variables.number)?.variables.number;
      pass(1);
      await this.voteHere(isPush ? { ...operation, login, index: number - 1 } : operation);
      if (!isPush) await push();
      return answer;
    };
    const isOneRequest = ["sweep", "refresh"].includes(operation.kind);
    github.fail(interrupt, { on: () => isRunning, after: isOneRequest ? 0 : operation.nth });
    await job(stop.signal).catch((error) => {
      if (!(error instanceof AppError || stop.signal.aborted)) throw error;
    });
    isRunning = false;
    if (stop.signal.aborted) forgetProcessState();
  }

  wait = ({ nth }) => pass([10, 2 * MINUTES, 40 * MINUTES][nth]);
  failRead = ({ failure, nth }) =>
    github.fail(failure, { on: ({ operation }) => /^Issue|^Comments/.test(operation), after: nth });
  failWrite = ({ failure, nth }) => github.fail(failure, { on: ({ isWrite }) => isWrite, after: nth });
  loseAnswer = ({ nth }) => this.failWrite({ failure: "badGatewayAfterSuccess", nth });
  expire = ({ login }) => github.expireTokens(login);
  revoke = ({ login }) => github.revokeTokens(login);
  signIn = ({ login }) => signIn(login);

  lock({ index, nth }) {
    this.scene.issues[index].isLocked = nth === 0;
  }

  async settle() {
    const { issues, owner, slug } = this.scene;
    github.recover();
    for (const issue of issues) issue.isLocked = false;
    pass(2 * HOURS);
    for (const login of PEOPLE) await signIn(login);
    expect(await syncProject(owner, slug)).toEqual([]);
  }

  async compare(index) {
    const issue = this.scene.issues[index];
    const meant = this.meant[index];
    const votes = PEOPLE.flatMap((login) => (only(meant[login]) ? [[login, only(meant[login])]] : []));
    const byExperts = EXPERTS.flatMap((login) => only(meant[login]) ?? []);
    const isDisputed = new Set(byExperts).size > 1;
    const expertLabels =
      byExperts.length > 0 ? [`experts: :${isDisputed ? "confused" : EMOJI[byExperts[0]]}:`] : [];
    expect({
      votes: await votesOn(this.scene.ids[index]),
      reactions: PEOPLE.map((login) => issue.reactionsOf(login).sort()),
      labels: issue.labels.filter((label) => /^(?:experts|fresh)/.test(label)),
      state: issue.state,
    }).toEqual({
      votes: Object.fromEntries(votes),
      reactions: PEOPLE.map((login) => meant[login].map((verdict) => VERDICT_REACTIONS[verdict]).sort()),
      labels: votes.length === 0 ? ["fresh"] : expertLabels,
      state: byExperts.length === 2 && !isDisputed ? "CLOSED" : "OPEN",
    });
    expect(isDisputed ? [1] : [0, 1]).toContain(issue.comments.length);
  }
}

test.each(SEEDS)(
  `after ${OPERATIONS} operations both sides equal the model (seed %i)`,
  { timeout: 600_000 },
  async (seed) => {
    const scene = await makeTracker({ count: ISSUES });
    await scene.nameExperts(...EXPERTS);
    await scene.allowWrites();
    const callers = {};
    for (const login of PEOPLE) callers[login] = await signIn(login);
    const simulation = new Simulation(scene, callers);

    const operations = fc.sample(anyOperation, { seed, numRuns: OPERATIONS, unbiased: true });
    for (const [count, operation] of operations.entries()) {
      pass(1);
      await simulation[operation.kind](operation);
      if ((count + 1) % SETTLE_EVERY !== 0) continue;
      await simulation.settle();
      for (let index = 0; index < ISSUES; index++) await simulation.compare(index);
    }

    expect(github.writes.length).toBeGreaterThan(OPERATIONS / 10);
    expect(github.writes.filter(({ refusal }) => /already/.test(refusal))).toEqual([]);
    const adopted = await db().voteEvent.findMany({
      where: { origin: "github", verdict: { not: null } },
      include: { reviewer: true, finding: true },
    });
    const keys = adopted.map(
      ({ finding, reviewer, verdict }) => `${finding.number - 1} ${reviewer.name} ${verdict}`,
    );
    expect(keys.filter((key) => !simulation.chosenThere.has(key))).toEqual([]);
  },
);
