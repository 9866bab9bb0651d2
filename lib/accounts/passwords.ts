import { z } from "zod";
import { hashPassword, matchesHash, startPasswordSession } from "@/lib/auth/passwords";
import { transaction } from "@/lib/db/engine/client";
import { accountKindOf } from "@/lib/db/people/account-kind";
import { deleteLoginLinks, endLinkOffers } from "@/lib/db/people/credentials";
import { beganByLinkSince, findPassword, keepOnlySession, savePassword } from "@/lib/db/people/passwords";
import { ensureLocalUser, findLocalReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";
import { type Caller, requireSession } from "./access";
import { forgetGuesses, limitGuesses } from "./limit-guesses";
import { localName } from "./names";
import { FRESH_LINK_MINUTES, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "./password-rules";

/** better-auth hashes this form, so it is also the one to measure and compare. */
const password = z.string().normalize("NFKC").default("");
const accountName = z.string().trim().normalize();

export const mayHavePassword = (reviewer: Reviewer): boolean =>
  accountKindOf(reviewer) === "local" && !reviewer.isModel;

const isByFreshLink = async ({ sessionId }: Caller): Promise<boolean> =>
  sessionId !== undefined && beganByLinkSince(sessionId, new Date(Date.now() - FRESH_LINK_MINUTES * 60_000));

export async function signInByPassword(input: unknown, headers: Headers): Promise<void> {
  const given = validate(z.object({ name: accountName.default(""), password }), input);
  const isSignedIn = await limitGuesses(given.name, headers, async () => {
    const reviewer = localName.safeParse(given.name).success ? await findLocalReviewer(given.name) : null;
    return startPasswordSession(reviewer, given.password, headers);
  });
  if (!isSignedIn) throw new AppError("invalid_input", "The name or the password is wrong.");
}

export type PasswordState = NonNullable<Awaited<ReturnType<typeof viewPassword>>>;

/** Null for an account that cannot have one. */
export async function viewPassword(caller: Caller) {
  const reviewer = requireSession(caller);
  if (!mayHavePassword(reviewer)) return null;
  const stored = await findPassword(reviewer.id);
  const needsPresent = stored !== null && !(await isByFreshLink(caller));
  return { name: reviewer.name, isOwner: reviewer.isOwner, setAt: stored?.setAt ?? null, needsPresent };
}

/** Whether signing out would leave the caller with no way back in but a link. */
export const lacksPassword = async (caller: Caller): Promise<boolean> =>
  caller.reviewer !== null && (await viewPassword(caller))?.setAt === null;

const newPassword = z.object({ password, repeated: password });

/** Null when both fields are empty. Hashing is slow, so call it before a transaction. */
export async function hashNewPassword(name: string, input: unknown): Promise<string | null> {
  const given = validate(newPassword, input);
  if (!given.password && !given.repeated) return null;
  const problem = problemWith(given, name);
  if (problem) throw new AppError("invalid_input", problem);
  return hashPassword(given.password);
}

function problemWith({ password, repeated }: z.output<typeof newPassword>, name: string): string | null {
  if ([...password].length < MIN_PASSWORD_LENGTH)
    return `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`;
  if (password.length > MAX_PASSWORD_LENGTH)
    return `A password can have at most ${MAX_PASSWORD_LENGTH} characters.`;
  if (password.toLowerCase() === name.toLowerCase()) return "Your password cannot be your name.";
  return password === repeated ? null : "The password and its repetition differ. Type both again.";
}

const passwordChange = z.object({ username: accountName.optional(), present: password });

/** A first password needs only a session, since that is all that its account has. */
export async function setPassword(caller: Caller, input: unknown, headers: Headers): Promise<void> {
  const reviewer = requireSession(caller);
  if (!mayHavePassword(reviewer)) throw new AppError("conflict", "Only a local account can have a password.");
  const { username = reviewer.name, present } = validate(passwordChange, input);
  // All tabs share one cookie.
  if (username !== reviewer.name)
    throw new AppError("conflict", `You are now signed in as ${reviewer.name}. Load this page again.`);
  const hash = await hashNewPassword(reviewer.name, input);
  if (!hash) throw new AppError("invalid_input", "Type the new password.");
  const stored = await findPassword(reviewer.id);
  if (stored && !(await isByFreshLink(caller))) await requirePresent(reviewer, present, stored.hash, headers);

  await transaction(async () => {
    const userId = await ensureLocalUser(reviewer);
    await savePassword(userId, hash);
    if (!caller.sessionId || !(await keepOnlySession(userId, caller.sessionId)))
      throw new AppError("unauthenticated", "You were signed out, so the password was not changed.");
    await deleteLoginLinks({ reviewerId: reviewer.id });
    // A GitHub session with such an offer could go back to this account.
    await endLinkOffers(reviewer.id);
    await forgetGuesses(reviewer.name);
  });
}

async function requirePresent({ name }: Reviewer, present: string, hash: string, headers: Headers) {
  if (!present) {
    throw new AppError(
      "invalid_input",
      `Changing a password needs the present one, or a sign-in link used in the last ${FRESH_LINK_MINUTES} minutes.`,
    );
  }
  if (!(await limitGuesses(name, headers, () => matchesHash(present, hash))))
    throw new AppError("invalid_input", "That is not your present password.");
}
