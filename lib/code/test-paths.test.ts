import { expect, test } from "vitest";
import { classifyPath } from "./test-paths";

const PATHS = {
  test: `a_test.go tests/a.py pkg/test_a.py a_test.py conftest.py src/a.test.ts a.spec.jsx __tests__/a.js test.c
    net/a_unittest.cc app/src/test/java/A.java src/androidTest/A.java ParserIT.java Depot.UnitTests/A.cs ATests.cs
    tests/a.rs src/tests.rs spec/a.rb a_spec.rb Tests/A.php src/ParserTest.php test/A.kt`,
  vendored: `vendor/a.go Godeps/_workspace/a.go node_modules/a/b.js static/a.min.js .venv/lib/site-packages/a.py
    pip/_vendor/a.py third_party/a.cc deps/zlib/a.c vendor/a/B.php vendor/bundle/a.rb 3rdparty/A.java`,
  own: `test/a.go third_party/a.go latest.py contest/a.py attest.c testing/a.py src/main/java/test/LoadTest.java
    Contest.java AUDIT.java spec/a.py deps/a.rs src/vendors/a.ts admin.js inspec.rb venv/__init__.py`,
};
const pathsOf = (kind) => PATHS[kind].split(/\s+/);

test.each(Object.keys(PATHS))("%s code is known by its path", (kind) => {
  for (const path of pathsOf(kind)) {
    expect(classifyPath(path, { hasGoPathsOnly: false }), path).toEqual({
      isTest: kind === "test",
      isVendored: kind === "vendored",
    });
  }
});

test("an older project knows only Go's paths", () => {
  const known = [...pathsOf("test"), ...pathsOf("vendored")].filter((path) =>
    Object.values(classifyPath(path, { hasGoPathsOnly: true })).includes(true),
  );
  expect(known.join(" ")).toBe(
    "a_test.go vendor/a.go Godeps/_workspace/a.go vendor/a/B.php vendor/bundle/a.rb",
  );
});
