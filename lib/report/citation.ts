export const LICENCES = {
  "CC-BY-4.0": { name: "CC BY 4.0", url: "https://creativecommons.org/licenses/by/4.0/" },
  "CC-BY-SA-4.0": { name: "CC BY-SA 4.0", url: "https://creativecommons.org/licenses/by-sa/4.0/" },
  "CC0-1.0": { name: "CC0 1.0", url: "https://creativecommons.org/publicdomain/zero/1.0/" },
} as const;
export type Licence = keyof typeof LICENCES;

type Cited = {
  id: string;
  title: string;
  authors: string[];
  createdAt: Date;
  url: string;
  licence: Licence | null;
};

const TEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  // BibTeX counts braces even after a backslash.
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};

const asTex = (text: string): string => text.replace(/[\\{}~^#$%&_]/g, (sign) => TEX[sign] ?? `\\${sign}`);

/** A publication's citation, as a sentence and for BibTeX. */
export function cite({ id, title, authors, createdAt, url, licence }: Cited) {
  const day = createdAt.toISOString().slice(0, 10);
  const year = day.slice(0, 4);
  const note = [`Vetboard report ${id}, published ${day}`, licence && LICENCES[licence].name]
    .filter(Boolean)
    .join(". ");
  const fields = {
    ...(authors.length > 0 && { author: authors.map(asTex).join(" and ") }),
    title: `{${asTex(title)}}`,
    year,
    url,
    note,
  };
  const lines = Object.entries(fields).map(([name, value]) => `  ${name} = {${value}},\n`);
  const lead = authors.length > 0 ? `${authors.join("; ")} (${year}). ${title}` : `${title} (${year})`;
  return { text: `${lead}. ${note}. ${url}`, bibtex: `@misc{vetboard-${id},\n${lines.join("")}}` };
}
