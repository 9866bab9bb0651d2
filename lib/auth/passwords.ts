import { isAPIError } from "better-auth/api";
import { findPassword, isStillPassword } from "@/lib/db/people/passwords";
import type { Reviewer } from "@/lib/db/people/reviewers";
import { auth } from "./auth";

/** better-auth hashes the password for an address that it does not know too, so that takes as long. */
const NOBODY = { id: 0, email: "nobody@local.invalid" };

export const hashPassword = async (password: string): Promise<string> =>
  (await auth().$context).password.hash(password);

export const matchesHash = async (password: string, hash: string): Promise<boolean> =>
  (await auth().$context).password.verify({ password, hash });

/** False if the password is wrong, the account has none, or there is no account. */
export async function startPasswordSession(
  reviewer: Reviewer | null,
  password: string,
  headers: Headers,
): Promise<boolean> {
  const stored = await findPassword((reviewer ?? NOBODY).id);
  const session = await auth()
    .api.signInEmail({ body: { email: (stored ?? NOBODY).email, password }, headers })
    .catch((error) => {
      if (isAPIError(error) && error.statusCode < 500) return null;
      throw error;
    });
  if (!session || !stored) return false;
  if (await isStillPassword(session.user.id, stored.hash)) return true;
  // The password was changed while it was being checked, and the change could not end a session that had yet to begin.
  await (await auth().$context).internalAdapter.deleteSession(session.token);
  return false;
}
