import type { Github } from "@/lib/github/client";
import { failedWith } from "@/lib/github/failure";
import { fetchIssuePage } from "@/lib/github/issues";
import { pauseUntil } from "@/lib/github/pause";

/** A longer rate limit ends the sweep, which later goes on from where it stopped. */
const LONGEST_WAIT_MS = 90_000;
const MOST_WAITS_A_PAGE = 3;
export const LARGEST_PAGE = 100;
const SMALLER_PAGES = [50, 25, 10, 5];
const PAUSE_BEFORE_SHRINKING_MS = 500;

/** Asks for smaller pages when GitHub cannot answer in time. They never grow again, since it charges for each timeout. */
export class PageReader {
  constructor(
    private readonly github: Github,
    private readonly tracker: string,
    public size: number,
    private readonly signal?: AbortSignal,
  ) {}

  async read(after: string | null) {
    for (let waits = 0; ; ) {
      const readAt = new Date();
      try {
        const page = await fetchIssuePage(this.github, this.tracker, {
          size: this.size,
          after,
          direction: "ASC",
        });
        return { page, readAt };
      } catch (error) {
        const retryAt = failedWith(error, "rate-limit")
          ? (error.details.retryAt?.getTime() ?? Infinity)
          : Infinity;
        const smaller = SMALLER_PAGES.find((size) => size < this.size);
        if (retryAt <= Date.now() + LONGEST_WAIT_MS && ++waits <= MOST_WAITS_A_PAGE) {
          await pauseUntil(retryAt, this.signal);
        } else if (failedWith(error, "no-answer") && smaller) {
          this.size = smaller;
          await pauseUntil(Date.now() + PAUSE_BEFORE_SHRINKING_MS, this.signal);
        } else {
          throw error;
        }
      }
    }
  }
}
