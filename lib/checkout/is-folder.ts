import { existsSync, statSync } from "node:fs";

/** `statSync` alone throws for a path that leads through a file, or round a circle of links. */
export const isFolder = (name: string): boolean => existsSync(name) && statSync(name).isDirectory();
