// What a project asks its reviewers: the wording of the verdicts, the tags that say why, and its guidelines.
import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { canBeStored, listGuidelines, listRules, ruleTitler, saveGuideline } from "@/lib/db/findings/rules";
import { lockProject, updateProject } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { digest } from "@/lib/finding/candidate";
import { ownTexts, wordingOf } from "@/lib/finding/project-wording";
import { LONGEST_TAG, plainTag, TAG_KEYS } from "@/lib/finding/tags";
import { storable, withLineFeeds } from "@/lib/finding/text";
import { VERDICTS } from "@/lib/finding/verdict";
import { listNames } from "@/lib/finding/wording";
import { validate } from "@/lib/validate";
import { changeLogged } from "./change-project";

const LONGEST_GUIDELINES = 20_000;

const line = (longest: number) =>
  z
    .string()
    .trim()
    .max(longest)
    .transform((text) => storable(text).replace(/\s+/g, " "))
    .optional();

const wordingInput = z.object(
  Object.fromEntries(
    VERDICTS.flatMap((verdict) => [
      [`${verdict}Name`, line(30)],
      [verdict, line(300)],
    ]),
  ),
);

/** The form has each meaning under its verdict, and each name under that with `Name` after it. What is left out stays. */
export async function changeWording(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const edited = validate(wordingInput, input);
  const merge = (stored: unknown, suffix: string) =>
    Object.fromEntries(
      VERDICTS.map((verdict) => [verdict, edited[verdict + suffix] ?? ownTexts(stored)[verdict] ?? ""]),
    );
  await transaction(async () => {
    const project = await lockProject(access.project.id);
    const changes = {
      verdictNames: merge(project.verdictNames, "Name"),
      verdictMeanings: merge(project.verdictMeanings, ""),
    };
    const wording = wordingOf(changes);
    if (new Set(VERDICTS.map((verdict) => wording[verdict].name.toLowerCase())).size < VERDICTS.length)
      throw new AppError("invalid_input", "Give each verdict a name of its own.");
    await updateProject(project.id, changes);
    await logChanges(
      { projectId: project.id, actorId: access.reviewer.id },
      { verdictNames: listNames(wordingOf(project)) },
      { verdictNames: listNames(wording) },
    );
  });
}

/** A vote keeps a tag that is taken away. */
export async function changeTags(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const typed = validate(z.object({ tags: z.string().transform(storable).optional() }), input).tags;
  if (typed === undefined) return;
  const all = typed.split(/[\r\n,]/).flatMap((tag) => tag.normalize().replace(/\s+/g, " ").trim() || []);
  const tags = [...new Map(all.map((tag) => [plainTag(tag), tag])).values()];
  if (tags.length > TAG_KEYS.length)
    throw new AppError("invalid_input", `A project can have ${TAG_KEYS.length} tags, one for each free key.`);
  if (tags.some((tag) => tag.length > LONGEST_TAG))
    throw new AppError("invalid_input", `A tag can have up to ${LONGEST_TAG} characters.`);
  await changeLogged(access, { tags });
}

const ruleText = z.string().transform(storable).default("");
const ruleKey = z
  .object({ tool: ruleText, kind: ruleText })
  .refine(canBeStored, "That rule's name is too long.");
const guidelineInput = ruleKey.safeExtend({
  markdown: z
    .string()
    .transform((text) => storable(withLineFeeds(text)).trim())
    .optional(),
  /** Of the text that the writer began from. */
  version: z.string().optional(),
});

/** With no tool and kind, they are the project's. An empty text removes them. */
export async function changeGuidelines(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { markdown, version, ...rule } = validate(guidelineInput, input);
  if (markdown === undefined) return;
  if ((rule.tool === "") !== (rule.kind === ""))
    throw new AppError("invalid_input", "Name both a tool and its rule.");
  if (markdown.length > LONGEST_GUIDELINES)
    throw new AppError(
      "invalid_input",
      `Guidelines can have up to ${LONGEST_GUIDELINES.toLocaleString("en-US")} characters.`,
    );
  await transaction(async () => {
    await lockProject(project.id);
    const stored = textOf(await listGuidelines(project.id), rule);
    if (version !== undefined && version !== stored.version && markdown !== stored.markdown)
      throw new AppError(
        "conflict",
        "Someone else has changed these guidelines since you opened them. Copy your text, and reload the page to see theirs.",
      );
    await saveGuideline(project.id, rule, markdown);
  });
}

function textOf(
  stored: Awaited<ReturnType<typeof listGuidelines>>,
  { tool, kind }: z.output<typeof ruleKey>,
) {
  const markdown = stored.find((row) => row.tool === tool.toLowerCase() && row.kind === kind)?.markdown ?? "";
  return { markdown, version: digest(markdown) };
}

export type ProjectGuidelines = Awaited<ReturnType<typeof viewGuidelines>>;

/** The project's, and each rule with its own. A text is empty where there are none. */
export async function viewGuidelines(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const [stored, titleOf] = [await listGuidelines(project.id), await ruleTitler(project.id)];
  const rules = (await listRules(project.id)).map((rule) => ({
    ...rule,
    title: titleOf(rule),
    ...textOf(stored, rule),
  }));
  return { slug, isArchived: project.archivedAt !== null, ...textOf(stored, { tool: "", kind: "" }), rules };
}
