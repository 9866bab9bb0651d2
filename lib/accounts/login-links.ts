import { findLoginLink, insertLoginLink, spendLoginLink } from "@/lib/db/people/credentials";
import { findLocalReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import { type Caller, requireOwner } from "./access";
import { siteUrl } from "./site-url";

const LIFETIME_MS = 24 * 3600_000;

export async function createLoginLink(caller: Caller, name?: string): Promise<string> {
  const owner = requireOwner(caller);
  const reviewer = name === undefined ? owner : await findLocalReviewer(name);
  if (!reviewer || reviewer.isSimulated) {
    throw new AppError("not_found", `There is no local account named “${name}”. An invitation makes one.`);
  }
  if (reviewer.isModel)
    throw new AppError("conflict", `“${reviewer.name}” is a model, which has only tokens.`);
  const secret = await insertLoginLink(reviewer.id, new Date(Date.now() + LIFETIME_MS));
  return `${await siteUrl()}/login/${secret}`;
}

/** Only looks, so that a chat program's preview does not use the link up. */
export const describeLoginLink = async (secret: string): Promise<string | null> =>
  (await findLoginLink(secret))?.reviewer.name ?? null;

export async function redeemLoginLink(secret: string): Promise<Reviewer> {
  const link = await findLoginLink(secret);
  if (!link || !(await spendLoginLink(secret))) {
    throw new AppError("not_found", "This sign-in link has expired or was already used.");
  }
  return link.reviewer;
}
