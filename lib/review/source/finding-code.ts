import { z } from "zod";
import type { Access, Caller } from "@/lib/accounts/access";
import { type CodeBase, memoryCodeBase } from "@/lib/code/code-base";
import { importedFiles } from "@/lib/code/imports";
import type { FindingRow } from "@/lib/db/findings/findings";
import { isLocal } from "@/lib/db/source/source-files";
import { AppError } from "@/lib/errors";
import { codeLanguageOf } from "@/lib/finding/code-language";
import { goModsAbove, isGo } from "@/lib/finding/language";
import { codeUrl } from "@/lib/github/links";
import { analyseFinding } from "@/lib/review/analyse-findings";
import { requireFindingOnBranch } from "@/lib/review/finding-on-branch";
import { asFile } from "@/lib/review/quote";
import { validate } from "@/lib/validate";
import { checkoutOf, codeVersionOf, ownPathOf, pathsNamedBy } from "./checkout";
import { ensureIndexed, ensureIndexedSoon } from "./index-source";
import { SourceReader } from "./source-reader";
import { storedCodeBase } from "./stored-code-base";

const HOW_TO_SUPPLY =
  "A maintainer can import the log again with its folder of source (--source DIR), or with its repository and commit.";
const NOT_SHARED =
  "This public project shows only the files that results name, until a maintainer shares all its source.";

export type CodeText = { path: string; text: string; isSnippet: boolean };

const onScreen = z.object({ codeVersion: z.string().optional() });

/** For a page, which names the version of the code that it shows. It is told when the index is taking long. */
export async function openCode(caller: Caller, findingId: string, input: unknown = {}): Promise<FindingCode> {
  const access = await requireFindingOnBranch(caller, findingId, input);
  const { codeVersion } = validate(onScreen, input);
  if (codeVersion !== undefined && codeVersion !== codeVersionOf(access.finding))
    throw new AppError("conflict", "An import has brought newer code.");
  return new FindingCode(access, access.finding, ensureIndexedSoon);
}

/** A program waits for the index, however long that takes. */
export async function openCodeForProgram(
  caller: Caller,
  findingId: string,
  input: unknown,
): Promise<FindingCode> {
  const access = await requireFindingOnBranch(caller, findingId, input);
  return new FindingCode(access, access.finding, ensureIndexed);
}

/** The code that a finding is about, as far as this caller may read it. It serves one request. */
export class FindingCode {
  readonly ownPath: string;
  readonly reader: SourceReader | null;
  readonly #named: Set<string>;

  constructor(
    readonly access: Access,
    readonly finding: FindingRow,
    private readonly untilIndexed: typeof ensureIndexedSoon,
  ) {
    const checkout = checkoutOf(finding);
    this.ownPath = ownPathOf(finding);
    this.#named = pathsNamedBy(finding);
    this.reader = checkout && new SourceReader(access, checkout, this.#named);
  }

  async find(path: string): Promise<string | undefined> {
    return (await this.findWithModule(path)).get(path);
  }

  /** A file and, for Go, the go.mod files above it. Only code, and what the finding names: a token may reach much else. */
  async findWithModule(path: string): Promise<Map<string, string>> {
    if (!this.reader || (!this.#named.has(path) && codeLanguageOf(path) === null)) return new Map();
    return this.reader.read([path, ...(isGo(path) ? goModsAbove(path) : [])]);
  }

  /** The snippet stands in for the finding's own file. Of any other that cannot be had, the error says why. */
  async read(path = this.ownPath): Promise<CodeText> {
    const text = await this.find(path);
    if (text !== undefined) return { path, text, isSnippet: false };
    if (path !== this.ownPath) throw this.missing(path);
    return { path, text: asFile(await analyseFinding(this.finding)), isSnippet: true };
  }

  /** Why `find` gave nothing. */
  missing(path: string): AppError {
    const { finding, reader } = this;
    const absent = (message: string) => new AppError("not_found", message);
    if (finding.path === null) return absent("The finding names no file.");
    if (!reader) return absent(`The finding has no source to read more from. ${HOW_TO_SUPPLY}`);
    if (this.access.project.isSample) return absent("This sample is only a snippet.");
    if (reader.problem) return new AppError("unavailable", reader.problem);
    const mayBeWithheld = reader.mayWithhold && !this.#named.has(path);
    const reason = isLocal(reader.checkout)
      ? "This file was not in the source that came with the finding."
      : "GitHub has no such file at that commit, or it is too large to send.";
    return absent(mayBeWithheld ? `${NOT_SHARED} Or else the file does not exist.` : reason);
  }

  /** What to look up a file's names in. From GitHub, `withImports` first fetches what the file's imports lead to. */
  async codeBase({ path, text, isSnippet }: CodeText, { withImports = true } = {}): Promise<CodeBase> {
    const { reader } = this;
    if (!reader || isSnippet) return memoryCodeBase(new Map([[path, text]]));
    if (withImports && this.isOnGithub)
      await reader.read(await importedFiles(path, (paths) => reader.read(paths)));
    await this.untilIndexed(reader.checkout);
    return storedCodeBase(reader);
  }

  get isOnGithub(): boolean {
    return this.reader !== null && !isLocal(this.reader.checkout) && !this.access.project.isSample;
  }

  /** Why a search from this file may have missed something. Null if it saw all the code. */
  caveat({ isSnippet }: CodeText): string | null {
    if (isSnippet) return `Only the snippet was searched. ${this.missing(this.ownPath).message}`;
    if (this.reader?.problem) return this.reader.problem;
    if (this.reader?.mayWithhold) return NOT_SHARED;
    return this.isOnGithub
      ? "The source comes from GitHub, where only the files that imports lead to are searched, so callers and uses may be missing."
      : null;
  }

  urlOf(path: string, startLine: number, endLine: number): string | null {
    return this.access.project.isSample ? null : codeUrl({ ...this.finding, path, startLine, endLine });
  }
}
