// What each language's tools and customs take for test code, and for other people's code.
import { type CodeLanguage, codeLanguageOf } from "@/lib/finding/code-language";

const inFolder = (names: string, flags = "") => new RegExp(`(?:^|/)(?:${names})/`, flags);
const named = (stems: string) => new RegExp(`(?:^|/)(?:${stems})\\.\\w+$`);

const TEST_FOLDER = inFolder("tests?|unit[-_]?tests?|__tests__|testdata", "i");
const C_TESTS = [named("tests?|test[-_][^/]+|[^/]+[-_](?:unit)?tests?|[^/]*[a-z\\d]Tests?")];
const SCRIPT_TESTS = [
  named("tests?|[^/]+[.-](?:test|spec)|[^/]+\\.(?:cy|e2e)"),
  inFolder("__mocks__|spec|e2e|cypress"),
];

/** Besides the folders that all but Go share. */
const TESTS: Record<Exclude<CodeLanguage, "go">, RegExp[]> = {
  c: C_TESTS,
  cpp: C_TESTS,
  csharp: [named("[^/]+Tests?"), inFolder("[^/]+\\.\\w*Tests?")],
  java: [named("[^/]+Tests?|[^/]*[a-z]IT"), inFolder("src/(?:\\w+Test|testFixtures|it)")],
  javascript: SCRIPT_TESTS,
  php: [named("[^/]+Test")],
  python: [named("tests?|test_[^/]+|[^/]+_test|conftest")],
  ruby: [named("test_[^/]+|[^/]+_(?:test|spec)"), inFolder("spec")],
  rust: [named("tests?|[^/]+_tests?")],
  typescript: SCRIPT_TESTS,
};

const VENDORED_FOLDER = inFolder(
  "_?vendor(?:ed)?|(?:third|3rd)[-_]?party|node_modules|bower_components",
  "i",
);
const C_VENDORED = [inFolder("_?deps|extern(?:als?)?|subprojects")];

const VENDORED: Partial<Record<CodeLanguage, RegExp[]>> = {
  c: C_VENDORED,
  cpp: C_VENDORED,
  javascript: [named("[^/]+[.-]min"), inFolder("\\.yarn")],
  python: [inFolder("(?:site|dist)-packages|\\.venv|\\.tox")],
  rust: [inFolder("\\.cargo/registry")],
};

export const isGoTestPath = (path: string): boolean => path.endsWith("_test.go");

export const isGoVendoredPath = (path: string): boolean =>
  /(?:^|\/)(?:vendor|Godeps\/_workspace)\//.test(path);

export function isTestPath(path: string): boolean {
  const language = codeLanguageOf(path);
  if (language === "go") return isGoTestPath(path);
  // Maven and Gradle ship all of src/main, where a package may well be named "test".
  const telling = language === "java" ? path.replace(/(?<=^|\/)src\/main\/.*/s, "") : path;
  return [TEST_FOLDER, ...(language ? TESTS[language] : [])].some((pattern) => pattern.test(telling));
}

export function isVendoredPath(path: string): boolean {
  const language = codeLanguageOf(path);
  const patterns = language === "go" ? [] : [VENDORED_FOLDER, ...((language && VENDORED[language]) ?? [])];
  return isGoVendoredPath(path) || patterns.some((pattern) => pattern.test(path));
}

export type PathRules = { hasGoPathsOnly: boolean };

/** A finding's columns, in a project with these rules. */
export const classifyPath = (path: string | null, { hasGoPathsOnly }: PathRules) => ({
  isTest: path !== null && (hasGoPathsOnly ? isGoTestPath : isTestPath)(path),
  isVendored: path !== null && (hasGoPathsOnly ? isGoVendoredPath : isVendoredPath)(path),
});
