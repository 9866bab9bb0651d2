import { type CodeLanguage, codeLanguageOf } from "@/lib/finding/code-language";
import { c, cpp } from "./c";
import { csharp } from "./csharp";
import type { Facts } from "./facts";
import { go } from "./go";
import { java } from "./java";
import { javascript, typescript } from "./javascript";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import { rust } from "./rust";

const FACTS: Record<CodeLanguage, Facts> = {
  c,
  cpp,
  csharp,
  go,
  java,
  javascript,
  php,
  python,
  ruby,
  rust,
  typescript,
};

export function factsOf(path: string): Facts | null {
  const language = codeLanguageOf(path);
  return language && FACTS[language];
}
