import { setImmediate } from "node:timers/promises";
import { enqueue } from "@/lib/db/engine/jobs";
import { analyzeFindings } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import type { Candidate, ImportEntry } from "@/lib/finding/candidate";
import { addFailure, emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { applyRules } from "@/lib/projects/standing-rules/apply-rules";
import { type Prepared, prepare } from "./incoming";
import { storeCandidates } from "./store-candidates";
import { likelyAuthors, settleTrust } from "./trust";

// Small batches keep each transaction short, so the site goes on answering during an import.
const BATCH_FINDINGS = 200;
const BATCH_CHARACTERS = 2_000_000;
const BIG_IMPORT = 1_000;

/** Feeds entries from any source into one project. Each batch commits alone, so a run can be cut off and repeated. */
export class IssueImporter {
  readonly #batch = new Map<string | number, Prepared>();
  #storing = Promise.resolve();
  #characters = 0;
  #trustedAuthors: string[];
  #analyzedAt = 0;

  constructor(
    private readonly project: Project,
    readonly summary = emptySummary(),
  ) {
    this.#trustedAuthors = project.trustedAuthors;
  }

  async add(entry: ImportEntry): Promise<void> {
    if (entry.outcome === "skipped") this.summary.skipped++;
    else if (entry.outcome === "failed") addFailure(this.summary, entry);
    else await this.#queue(entry.candidate);
  }

  /** Resolves once all that was added is stored. */
  async flush(): Promise<void> {
    await this.#send();
    await this.#storing;
  }

  async finish(): Promise<ImportSummary> {
    await this.flush();
    await settleTrust(this.project.id);
    if (this.summary.created >= this.#analyzedAt + BIG_IMPORT) await this.#analyze();
    await applyRules(this.project);
    if (this.summary.created + this.summary.updated > 0) await enqueue("prepare", this.project.id);
    return this.summary;
  }

  async #queue(candidate: Candidate): Promise<void> {
    // By number, since one issue has two keys if only one export names its tracker.
    const identity = candidate.issue?.number ?? candidate.key;
    if (this.#batch.has(identity)) await this.#send();
    this.#batch.set(identity, prepare(candidate, this.project));
    this.#characters += candidate.text.body.length;
    if (this.#batch.size >= BATCH_FINDINGS || this.#characters >= BATCH_CHARACTERS) await this.#send();
    // Lets the batch being stored, and any other request, take its next step.
    else await setImmediate();
  }

  /** Waits only for the batch before, so that the next one is read while the database works on this one. */
  async #send(): Promise<void> {
    await this.#storing;
    const batch = [...this.#batch.values()];
    this.#batch.clear();
    this.#characters = 0;
    if (batch.length === 0) return;
    this.#storing = this.#store(batch);
    // A failure surfaces at the next wait.
    this.#storing.catch(() => {});
  }

  async #store(batch: Prepared[]): Promise<void> {
    if (this.#trustedAuthors.length === 0)
      this.#trustedAuthors = likelyAuthors(batch.map(({ candidate }) => candidate));
    const outcomes = await storeCandidates(this.project.id, batch, this.#trustedAuthors);
    for (const outcome of outcomes) this.summary[outcome]++;
    // A plan made for an empty table would scan all of it for every later batch.
    if (this.summary.created >= Math.max(BIG_IMPORT, this.#analyzedAt * 8)) await this.#analyze();
  }

  async #analyze(): Promise<void> {
    this.#analyzedAt = this.summary.created;
    await analyzeFindings();
  }
}
