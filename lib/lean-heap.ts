import v8 from "node:v8";

/** By default V8 lets garbage grow to several times the live heap, which would be most of a long stream's memory. */
export const keepHeapLean = (): void => v8.setFlagsFromString("--heap-growing-percent=30");
