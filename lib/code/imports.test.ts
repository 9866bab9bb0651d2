import { expect, test } from "vitest";
import { CODE_SAMPLES } from "@/test/code-samples";
import { markedCode } from "@/test/marked-code";
import { importedFiles } from "./imports";
import { folderOf } from "./paths";

test.each([
  ["python", "main.py", "shop/__init__.py shop/cart.py shop/tax.py"],
  ["javascript", "main.jsx", "lib/queue.js lib/util.js"],
  ["typescript", "src/store/index.ts", "src/store/disk.ts src/store/open.ts"],
  ["c", "src/main.c", "include/buf.h"],
  ["cpp", "main.cpp", "shape.cc shape.h"],
  ["java", "src/b/Main.java", "src/a/Disk.java src/a/Store.java"],
  ["csharp", "App/Main.cs", "Bank/Account.cs Bank/Audit.cs"],
  ["rust", "src/app.rs", "src/lib.rs src/net/mod.rs"],
  ["php", "index.php", "src/Mail/Sender.php"],
  ["go", "stock/crate.go", "ledger/add.go ledger/book.go stock/weigh.go vendor/x.org/lib/v2/do.go"],
  ["goWithoutModules", "cmd/main.go", "ledger/book.go root.go src/x.org/lib/do.go"],
])("imports in %s lead to their files in three requests", async (language, path, expected) => {
  const { files } = markedCode(CODE_SAMPLES[language]);
  const answers = new Map(files);
  for (const file of files.keys()) {
    const folder = folderOf(file) || "/";
    answers.set(folder, [answers.get(folder), file.split("/").at(-1)].filter(Boolean).join("\n"));
  }
  let requests = 0;
  const found = await importedFiles(path, async (paths) => {
    requests += Math.ceil(paths.length / 40);
    return new Map([...answers].filter(([key]) => paths.includes(key)));
  });
  expect(found.sort().join(" ")).toBe(expected);
  expect(requests).toBeLessThanOrEqual(3);
});
