// A file is found by each name that it defines, calls, or else merely mentions.

const LONGEST_NAME = 120;

/** Letters, digits, `_`, `$`, and all beyond Latin-1's symbols but a byte order mark. */
export function isWordCode(code: number): boolean {
  if (code >= 97) return code <= 122 || (code >= 192 && code !== 0xfeff);
  return code >= 65 ? code <= 90 || code === 95 : (code >= 48 && code <= 57) || code === 36;
}

const mixed = (hash: number, code: number) => (Math.imul(hash, 131) + code) & 0x3fffffff;

export function hashOf(word: string): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = mixed(hash, word.charCodeAt(at));
  return hash;
}

/** Adds the hash of each word in a part of a text. Cutting the words out would take twice as long. */
export function hashWords(text: string, from: number, to: number, hashes: Set<number>): void {
  for (let at = from; at < to; at++) {
    let code = text.charCodeAt(at);
    if (!isWordCode(code)) continue;
    const isNumber = code >= 48 && code <= 57;
    let hash = 0;
    for (; at < to && isWordCode(code); code = text.charCodeAt(++at)) hash = mixed(hash, code);
    if (!isNumber) hashes.add(hash);
  }
}

/** A damaged file can give a name any characters, and a database takes only some. */
const storable = (name: string) =>
  name.length <= LONGEST_NAME && /^[!-~]*$/.test(name) ? name : `#${hashOf(name)}`;

export const Key = {
  defines: (name: string): string => `d:${storable(name)}`,
  calls: (name: string): string => `c:${storable(name)}`,
  /** Words that share a hash only cost a look at a needless file. */
  mentions: (hash: number): string => `${hash}`,
};
