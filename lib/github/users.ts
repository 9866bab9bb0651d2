import { z } from "zod";
import type { GithubUser } from "@/lib/db/people/reviewers";
import type { Github } from "./client";

export const user = z
  .object({ databaseId: z.number(), login: z.string() })
  .transform(({ databaseId, login }): GithubUser => ({ githubId: databaseId, login }));

export async function fetchViewer(github: Github): Promise<GithubUser> {
  const query = "query Viewer { viewer { databaseId login } }";
  return (await github.read(query, {}, z.object({ viewer: user }))).viewer;
}

export async function fetchUser(github: Github, login: string): Promise<GithubUser> {
  const query = "query User($login: String!) { user(login: $login) { databaseId login } }";
  return (await github.read(query, { login }, z.object({ user }))).user;
}
