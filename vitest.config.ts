import os from "node:os";
import { defineConfig } from "vitest/config";

const withDatabase = { globalSetup: ["test/database-template.ts"], setupFiles: ["test/database.ts"] };

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // A test and its database process take turns, so one worker for each core leaves none overloaded.
    maxWorkers: Math.min(4, os.availableParallelism()),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    setupFiles: ["test/quiet-console.ts"],
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{lib,components,test}/**/*.test.ts"],
          exclude: ["**/*.db.test.ts"],
          // Pure code keeps no state, so its files can share what they have loaded.
          isolate: false,
        },
      },
      {
        extends: true,
        // Libraries stay loaded and compiled between files. test/database.ts has our own modules loaded anew.
        test: { name: "db", include: ["{lib,e2e}/**/*.db.test.ts"], isolate: false, ...withDatabase },
      },
      {
        extends: true,
        // One file at a time, since one of them restarts the server that they all use.
        test: { name: "cluster", include: ["e2e/*.cluster.ts"], fileParallelism: false, ...withDatabase },
      },
      {
        extends: true,
        test: { name: "corpus", include: ["lib/**/*.corpus.ts"], exclude: ["**/*.db.corpus.ts"] },
      },
      { extends: true, test: { name: "corpus-db", include: ["lib/**/*.db.corpus.ts"], ...withDatabase } },
    ],
  },
});
