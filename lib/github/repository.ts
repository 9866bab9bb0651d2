import { z } from "zod";
import { type Github, ownerAndName } from "./client";
import { isMissing } from "./failure";

export const REPOSITORY_FIELDS = "databaseId isPrivate isArchived";

export const repositoryFacts = z.object({
  databaseId: z.number(),
  isPrivate: z.boolean(),
  isArchived: z.boolean(),
});
export type RepositoryFacts = z.output<typeof repositoryFacts>;

const QUERY = `query Repository($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) { ${REPOSITORY_FIELDS} id description }
}`;

export async function fetchRepository(github: Github, name: string) {
  const schema = z.object({
    repository: repositoryFacts.extend({ id: z.string(), description: z.string().nullable() }),
  });
  return (await github.read(QUERY, ownerAndName(name), schema)).repository;
}
export type Repository = Awaited<ReturnType<typeof fetchRepository>>;

/** Null if there is none that the token can see. */
export const findRepository = (github: Github, name: string): Promise<Repository | null> =>
  fetchRepository(github, name).catch((error) => {
    if (!isMissing(error, "repository")) throw error;
    return null;
  });
