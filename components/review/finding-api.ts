import { formatPlace } from "@/components/ui/format";
import { outdatingPages } from "@/components/ui/outdated-pages";
import { type Query, withQuery } from "@/components/ui/paths";
import { request } from "@/components/ui/request";
import type { Verdict } from "@/lib/finding/verdict";
import type { FindingView } from "@/lib/review/view-finding";
import { send } from "./outbox";

export type Draft = { reason: string; line: number | null };
export type Vote = Draft & { verdict: Verdict };

export const draftOf = ({ own }: FindingView): Draft => ({
  reason: own?.reason ?? "",
  line: own?.line ?? null,
});

/** A finding in a few words. */
export const placeOf = ({ path, startLine }: Pick<FindingView, "path" | "startLine">): string =>
  formatPlace({ path: path?.split("/").at(-1) ?? "a finding", startLine });

export const fetchView = (id: string) => request<FindingView>("GET", `/api/ui/findings/${id}`);

export const fetchNext = (slug: string, query: Query) =>
  request<FindingView | null>("GET", withQuery(`/api/ui/projects/${slug}/next`, query));

/** Null withdraws the vote. */
export const saveVote = (view: FindingView, vote: Vote | null): Promise<boolean> =>
  send({
    what: `${vote ? "your vote on" : "the withdrawal of your vote on"} ${placeOf(view)}`,
    method: vote ? "PUT" : "DELETE",
    path: `/api/v1/findings/${view.id}/vote`,
    body: vote ?? undefined,
  });

/** Null takes the skip back. */
export const saveSkip = (view: FindingView, skip: { cannotTell: boolean } | null): Promise<boolean> =>
  send({
    what: `${skip ? "skipping" : "bringing back"} ${placeOf(view)}`,
    method: skip ? "PUT" : "DELETE",
    path: `/api/v1/findings/${view.id}/skip`,
    body: skip ?? undefined,
  });

export const clearSkips = (slug: string): Promise<boolean> =>
  send({ what: "bringing back what you skipped", method: "DELETE", path: `/api/v1/projects/${slug}/skips` });

export const reveal = (id: string) => outdatingPages(request("POST", `/api/v1/findings/${id}/reveal`));

export const saveRuling = (id: string, ruling: { verdict: Verdict | null; reason: string }) =>
  outdatingPages(request("PUT", `/api/v1/findings/${id}/ruling`, ruling));
