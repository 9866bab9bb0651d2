import type { Github } from "@/lib/github/client";
import { failedWith } from "@/lib/github/failure";
import { fetchIssuePage } from "@/lib/github/issues";
import { pauseUntil } from "@/lib/github/pause";

/** A longer rate limit ends the sweep, which later goes on from where it stopped. */
const LONGEST_WAIT_MS = 90_000;
const MOST_WAITS_A_PAGE = 3;
const PAGE_SIZES = [100, 50, 25, 10, 5];
const PAGES_BEFORE_GROWING = 3;
const PAUSE_BEFORE_SHRINKING_MS = 500;

/** Asks for smaller pages when GitHub cannot answer in time, and for larger ones again when it can. */
export class PageReader {
  #step = 0;
  #successes = 0;

  constructor(
    private readonly github: Github,
    private readonly tracker: string,
    private readonly signal?: AbortSignal,
  ) {}

  async read(after: string | null) {
    for (let waits = 0; ; ) {
      const readAt = new Date();
      try {
        const page = await fetchIssuePage(this.github, this.tracker, {
          size: PAGE_SIZES[this.#step] ?? 1,
          after,
          direction: "ASC",
        });
        if (++this.#successes % PAGES_BEFORE_GROWING === 0) this.#step = Math.max(0, this.#step - 1);
        return { page, readAt };
      } catch (error) {
        const retryAt = failedWith(error, "rate-limit")
          ? (error.details.retryAt?.getTime() ?? Infinity)
          : Infinity;
        if (retryAt <= Date.now() + LONGEST_WAIT_MS && ++waits <= MOST_WAITS_A_PAGE) {
          await pauseUntil(retryAt, this.signal);
        } else if (failedWith(error, "no-answer") && this.#step < PAGE_SIZES.length - 1) {
          this.#step++;
          this.#successes = 0;
          await pauseUntil(Date.now() + PAUSE_BEFORE_SHRINKING_MS, this.signal);
        } else {
          throw error;
        }
      }
    }
  }
}
