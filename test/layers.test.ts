import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { makeCheckout } from "./checkouts";

const REFUSED = [
  ["lib/review/a.ts", "@/lib/sync/x"],
  ["lib/accounts/a.ts", "@/lib/review/x"],
  ["lib/projects/consensus/a.ts", "@/lib/review/x"],
  ["lib/finding/a.ts", "@/lib/go/x"],
  ["lib/unlisted/a.ts", "@/lib/finding/x"],
  ["lib/db/engine/a.ts", "@/lib/db/votes/x"],
  ["lib/db/votes/a.ts", "../findings/x"],
  ["lib/go/a.ts", "node:fs"],
  ["lib/ingest/a.ts", "pg"],
  ["lib/server/a.ts", "@/components/ui/x"],
  ["lib/a.ts", "./finding/x"],
  ["components/ui/a.ts", "@/components/review/x"],
  ["components/review/a.ts", "@/lib/auth/x"],
  ["app/a.ts", "@/lib/db/votes/x"],
];

const ALLOWED = [
  ["lib/sync/b.ts", "@/lib/review/x"],
  ["lib/projects/consensus/b.ts", "@/lib/projects/x"],
  ["lib/db/votes/b.ts", "@/lib/db/engine/x"],
  ["lib/db/engine/b.ts", "pg"],
  ["lib/review/b.test.ts", "@/lib/sync/x"],
  ["app/b.ts", "@/lib/review/x"],
];

test("the linter refuses each import that points the wrong way, and no other", () => {
  const sources = [...REFUSED, ...ALLOWED].map(([file, module]) => [file, `import "${module}";\n`]);
  const settings = ["biome.json", "layers.grit", ".gitignore"].map((file) => [file, fs.readFileSync(file)]);
  const { folder } = makeCheckout(Object.fromEntries([...sources, ...settings]));
  const { stdout } = spawnSync(path.resolve("node_modules/.bin/biome"), ["lint", "--reporter=github"], {
    cwd: folder,
    encoding: "utf8",
  });
  const refused = [...stdout.matchAll(/title=plugin,file=([^,]+)/g)].map(([, file]) =>
    path.relative(fs.realpathSync(folder), file),
  );
  expect(refused.sort()).toEqual(REFUSED.map(([file]) => file).sort());
});
