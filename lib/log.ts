import pino from "pino";

// A log that cannot be written has nowhere to say so. Unheard, the error would be logged, and fail again, for ever.
process.stderr.on("error", () => {});

/** JSON lines on standard error. Standard output is for results. */
export const log = pino(
  {
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Only the message and the stack: an HTTP client's error can carry a token.
    serializers: { err: (error: Error) => ({ message: error.message, stack: error.stack }) },
  },
  process.stderr,
);
