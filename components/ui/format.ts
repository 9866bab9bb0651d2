// One locale and zone, so that the server and the browser write the same text.
export const formatCount: (count: number) => string = new Intl.NumberFormat("en-US").format;

export const countOf = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatCount(count)} ${count === 1 ? singular : plural}`;

/** Never rounds doubt away: only certainty reads 100%. */
export const formatConfidence = (confidence: number): string => `${Math.floor(confidence * 100)}%`;

export const formatTime = (time: Date): string => `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** Of a time in ISO's format. */
export const formatDay = (time: string): string => time.slice(0, 10);

export const formatCommit = (commit: string): string => commit.slice(0, 7);
