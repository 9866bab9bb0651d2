export const EXIT_FAILED = 1;
export const EXIT_WRONG_USAGE = 2;

/** A result, on standard output. */
export const print = (text: string): void => void process.stdout.write(`${text}\n`);

/** Text from elsewhere must not steer the terminal. */
export const plainLine = (line: string): string => line.replace(/\p{Cc}/gu, " ");

/** Progress or an error, on standard error. */
export const tell = (line: string): void => void process.stderr.write(`${plainLine(line)}\n`);
