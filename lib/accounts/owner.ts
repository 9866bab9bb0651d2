import { ensureOwner } from "@/lib/db/people/reviewers";
import type { Caller } from "./access";

/** The command line acts as the site's owner. */
export const ownerCaller = async (): Promise<Caller> => ({ reviewer: await ensureOwner() });
