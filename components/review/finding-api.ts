import { outdatingPages } from "@/components/ui/outdated-pages";
import { withQuery } from "@/components/ui/paths";
import { request } from "@/components/ui/request";
import type { Voter } from "@/lib/accounts/voter";
import type { Query } from "@/lib/fields";
import { formatPlace, type Place } from "@/lib/finding/place";
import type { Verdict } from "@/lib/finding/verdict";
import { CHANGE_HEADER } from "@/lib/page-headers";
import type { FindingView } from "@/lib/review/view-finding";
import { send } from "./outbox";

export type Draft = { reason: string; line: number | null; tags: string[] };
export type Vote = Draft & { verdict: Verdict };

/** The decisive line of an unconfirmed vote is a line of other code. The project may have dropped a tag. */
export const draftOf = ({ own, tags }: FindingView): Draft => ({
  reason: own?.reason ?? "",
  line: own && !own.isStale ? own.line : null,
  tags: tags.filter((tag) => own?.tags.includes(tag)),
});

/** A finding in a few words. */
export const placeOf = (place: Place): string =>
  formatPlace({ ...place, path: place.path?.split("/").at(-1) ?? "a finding" });

/** The reviewer's vote, if one counts. */
export const standingVote = (view: FindingView): Vote | null =>
  view.own?.verdict && !view.own.isStale ? { ...draftOf(view), verdict: view.own.verdict } : null;

const fetchAgain = ({ id, branch, voter }: FindingView, query: Query) =>
  request<FindingView>(
    "GET",
    withQuery(`/api/ui/findings/${id}`, { ...query, branch: branch ?? undefined }),
    { voter },
  );

/** The finding as it is now. Results that the reviewer has not been shown yet stay withheld. */
export const fetchView = (view: FindingView) => fetchAgain(view, { keepsBlind: true });

/** The finding with its results. From then on, changing the vote no longer changes which one is scored. */
export const fetchResults = (view: FindingView) => fetchAgain(view, {});

export const fetchNext = (voter: Voter, slug: string, query: Query) =>
  request<FindingView | null>("GET", withQuery(`/api/ui/projects/${slug}/next`, query), { voter });

/** `key` names the vote for `saveUndo`. */
export const saveVote = (voter: Voter, view: FindingView, vote: Vote, key?: string) =>
  send<{ isStale: boolean }>(voter, {
    what: `your vote on ${placeOf(view)}`,
    method: "PUT",
    path: `/api/v1/findings/${view.id}/vote`,
    body: { ...vote, revision: view.revision },
    headers: key ? { [CHANGE_HEADER]: key } : {},
  });

export const saveWithdrawal = (voter: Voter, view: FindingView) =>
  send(voter, {
    what: `the withdrawal of your vote on ${placeOf(view)}`,
    method: "DELETE",
    path: `/api/v1/findings/${view.id}/vote`,
  });

export const saveSkip = (voter: Voter, view: FindingView, skip: { cannotTell: boolean }) =>
  send(voter, {
    what: `skipping ${placeOf(view)}`,
    method: "PUT",
    path: `/api/v1/findings/${view.id}/skip`,
    body: skip,
  });

/** Takes back the vote that was sent under `key`, or a skip. */
export const saveUndo = (voter: Voter, view: FindingView, key: string) =>
  send(voter, {
    what: `the undo on ${placeOf(view)}`,
    method: "POST",
    path: `/api/ui/findings/${view.id}/undo`,
    body: { key, cannotTell: view.cannotTell },
  });

export const clearSkips = (voter: Voter, slug: string) =>
  send(voter, {
    what: "bringing back what you skipped",
    method: "DELETE",
    path: `/api/v1/projects/${slug}/skips`,
  });

export const reveal = ({ id, voter }: FindingView) =>
  outdatingPages(request("POST", `/api/v1/findings/${id}/reveal`, { voter }));

export const saveRuling = (
  { id, voter, revision, results }: FindingView,
  ruling: { verdict: Verdict | null; reason: string },
) =>
  outdatingPages(
    request("PUT", `/api/v1/findings/${id}/ruling`, {
      voter,
      body: { ...ruling, revision, replaces: results?.ruling },
    }),
  );
