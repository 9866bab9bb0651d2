import { hasMoreThan, SMALL_PROJECT } from "./snapshots";

export const hasManyVotes = (projectId: number): Promise<boolean> =>
  hasMoreThan(SMALL_PROJECT, "votes", projectId);

/** Too big to be read whole within a request. */
export const isBig = async (projectId: number): Promise<boolean> =>
  (await hasMoreThan(SMALL_PROJECT, "findings", projectId)) || hasManyVotes(projectId);
