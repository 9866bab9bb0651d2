import progress from "cli-progress";

// Node finds only some of its exports by name.
const { Format, Presets, SingleBar } = progress;

export type ReportProgress = (done: number, total: number) => void;

/** Shows a bar on standard error while `work` runs. In a log, it is a line every few seconds. `describe` adds words after it. */
export async function withProgress<Result>(
  title: string,
  work: (report: ReportProgress) => Promise<Result>,
  describe: () => string = () => "",
): Promise<Result> {
  const format = `${title.replace(/[\p{Cc}{}]/gu, " ")} {bar} {percentage}%`;
  const bar = new SingleBar(
    {
      format: (options, ...state) => Format.Formatter({ ...options, format }, ...state) + describe(),
      stream: process.stderr,
      noTTYOutput: true,
      clearOnComplete: true,
      linewrap: true,
    },
    Presets.shades_classic,
  );
  let isStarted = false;
  try {
    return await work((done, total) => {
      if (!isStarted) bar.start(total, done);
      isStarted = true;
      bar.setTotal(Math.max(done, total));
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
