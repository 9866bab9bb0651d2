import { headers } from "next/headers";
import { forbidden, notFound, redirect, unauthorized } from "next/navigation";
import { cache } from "react";
import { type Caller, identify } from "@/lib/auth/sessions";
import { AppError } from "@/lib/errors";
import { type Fields, givenFields } from "@/lib/fields";
import { followRename, requestedProject } from "./requested-project";

export type PageProps<Param extends string = never> = {
  params: Promise<Record<Param, string>>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
};

/** A page treats a token that is not known as no token. */
export const currentCaller = cache(
  async (): Promise<Caller> =>
    identify(await headers()).catch((error) => {
      if (error instanceof AppError) return { reviewer: null };
      throw error;
    }),
);

/** Runs a page's use case, and turns a refusal into the page that explains it. */
export async function load<Result>(useCase: (caller: Caller) => Promise<Result>): Promise<Result> {
  try {
    return await useCase(await currentCaller());
  } catch (error) {
    const code = error instanceof AppError ? error.code : null;
    if (code !== null) await followRename(await currentCaller());
    // The page is for making a change. The project's own has the banner that says why it cannot be made.
    if (code === "archived") redirect(`/p/${(await requestedProject()).slug}`);
    if (code === "unauthenticated") unauthorized();
    if (code === "forbidden") forbidden();
    if (code === "not_found") notFound();
    throw error;
  }
}

/** Like `load`, for a page that can say what is wrong with its query, or what must happen first. */
export const loadOrProblem = <Result>(useCase: (caller: Caller) => Promise<Result>) =>
  load((caller) =>
    useCase(caller).then(
      (data) => ({ data, problem: null }),
      (error) => {
        const isExplained =
          error instanceof AppError &&
          ["invalid_input", "conflict", "github_failed", "unavailable"].includes(error.code);
        if (!isExplained) throw error;
        return { data: null, problem: error.message as string };
      },
    ),
  );

export async function queryOf({ searchParams }: Pick<PageProps, "searchParams">): Promise<Fields> {
  const entries = Object.entries(await searchParams);
  return givenFields(entries.map(([name, value]) => [name, [value].flat().at(-1) ?? ""]));
}
