import { z } from "zod";
import {
  deleteLoginLinks,
  findLoginLink,
  insertLoginLink,
  listLocalPeople,
  listLoginLinks,
  spendLoginLink,
} from "@/lib/db/people/credentials";
import { findLocalReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";
import { type Caller, isOwner, requireOwner, requireSession } from "./access";
import { rowId } from "./form-values";
import { localName } from "./names";
import { mayHavePassword } from "./passwords";
import { siteUrl } from "./site-url";

const LIFETIME_MS = 24 * 3600_000;

export async function createLoginLink(caller: Caller, name?: string): Promise<string> {
  const owner = requireOwner(caller);
  const reviewer = name === undefined ? owner : await findLocalReviewer(name.normalize());
  if (!reviewer || reviewer.isSimulated) {
    throw new AppError("not_found", `There is no local account named “${name}”. An invitation makes one.`);
  }
  if (reviewer.isModel)
    throw new AppError("conflict", `“${reviewer.name}” is a model, which has only tokens.`);
  const secret = await insertLoginLink(reviewer.id, new Date(Date.now() + LIFETIME_MS));
  return `${await siteUrl()}/login/${secret}`;
}

/** From a page. A link for the owner would let whoever found their browser open replace their password. */
export async function issueLoginLink(caller: Caller, input: unknown): Promise<string> {
  requireSession(caller);
  requireOwner(caller);
  const { account } = validate(z.object({ account: localName }), input);
  if ((await findLocalReviewer(account))?.isOwner)
    throw new AppError("conflict", "The owner's own link comes from “vetboard login-link” on the server.");
  return createLoginLink(caller, account);
}

/** A link is known by the moment at which it ends. */
const linkId = z.coerce.number().pipe(z.coerce.date());

export async function revokeLoginLink(caller: Caller, input: unknown): Promise<void> {
  requireSession(caller);
  requireOwner(caller);
  const { reviewerId, id } = validate(z.object({ reviewerId: rowId, id: linkId }), input);
  await deleteLoginLinks({ reviewerId, expiresAt: id });
}

export type LoginLinks = NonNullable<Awaited<ReturnType<typeof viewLoginLinks>>>;

/** Null for anyone but the site's owner. */
export async function viewLoginLinks(caller: Caller) {
  requireSession(caller);
  if (!isOwner(caller)) return null;
  return {
    accounts: (await listLocalPeople()).map(({ name }) => name),
    unused: (await listLoginLinks()).map((link) => ({ ...link, id: link.expiresAt.getTime() })),
  };
}

/** Only looks, so that a chat program's preview does not use the link up. */
export async function describeLoginLink(secret: string) {
  const link = await findLoginLink(secret);
  return link && { name: link.reviewer.name, mayHavePassword: mayHavePassword(link.reviewer) };
}

export async function redeemLoginLink(secret: string): Promise<Reviewer> {
  const link = await findLoginLink(secret);
  if (!link || !(await spendLoginLink(secret))) {
    throw new AppError("not_found", "This sign-in link has expired or was already used.");
  }
  return link.reviewer;
}
