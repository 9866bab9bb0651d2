export const EXIT_FAILED = 1;
export const EXIT_WRONG_USAGE = 2;
export const EXIT_STOPPED_BY_GATE = 3;

/** A result, on standard output. */
export const print = (text: string): void => void process.stdout.write(`${text}\n`);

/** Text from elsewhere must not steer the terminal, or a CI runner, which takes `::name::` and `##[name]` as commands. */
export const plainLine = (line: string): string =>
  line
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, " ")
    .replace(/^\s*:(?=:)/, ": ")
    .replace(/##(?=\w*\[)/g, "## ");

/** Progress or an error, on standard error. */
export const tell = (line: string): void => void process.stderr.write(`${plainLine(line)}\n`);
