import { createCiToken } from "@/lib/accounts/api-tokens";
import { db } from "@/lib/db/engine/client";
import { makeProject } from "@/test/site";
import { expect, test } from "./support/fixtures";

test("a body that is too big or not JSON is refused by name", async ({ request }) => {
  const { ids } = await makeProject({ isPublic: true });
  const errorFor = async (data) =>
    (await (await request.put(`/api/v1/findings/${ids[0]}/vote`, { data: Buffer.from(data) })).json()).error;
  expect(await errorFor("x".repeat(70_000))).toEqual({
    code: "too_large",
    message: "The body is over the limit of 64 KiB.",
  });
  expect(await errorFor("verdict=bug")).toEqual({ code: "invalid_input", message: "The body is not JSON." });
});

test("an upload sent as a form, and a malformed path, are refused by their cause", async ({ request }) => {
  const upload = await request.post("/api/v1/projects/depot/imports", { multipart: { file: "{}" } });
  expect((await upload.json()).error.message).toContain("--data-binary");
  expect((await request.get("/api/v1/findings/%zz")).status()).toBe(400);
});

test("a form that is cut off, or has more than files, starts no import", async ({ request }) => {
  const token = await createCiToken((await makeProject()).owner, "ci", "depot");
  const messageFor = async ({ headers = {}, ...body }) => {
    const options = { ...body, headers: { authorization: `Bearer ${token}`, ...headers } };
    return (await (await request.post("/api/v1/projects/depot/uploads", options)).json()).error.message;
  };
  const headers = { "content-type": "multipart/form-data; boundary=b" };
  const part = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n{}';
  expect(await messageFor({ headers, data: part })).toContain("incomplete");
  expect(await messageFor({ headers, data: `${part}\r\n--b\r\n` })).toContain("incomplete");
  expect(await messageFor({ multipart: { branch: "main" } })).toContain("Options belong in the query");
  expect(await messageFor({ data: "{}" })).toContain("not a form");
  expect(await db().import.count()).toBe(0);
});

test("a client behind a proxy is limited by its own address", async ({ request }) => {
  await makeProject({ isPublic: true });
  const exportAs = (address) =>
    request.get("/api/v1/projects/depot/export", { headers: { "x-forwarded-for": address } });
  // Twice the limit, since a new minute may begin on the way.
  let response = await exportAs("192.0.2.1");
  for (let count = 0; count < 122 && response.ok(); count++) response = await exportAs("192.0.2.1");
  expect([response.status(), (await response.json()).error.code]).toEqual([429, "rate_limited"]);
  expect(Number(response.headers()["retry-after"])).toBeGreaterThan(0);
  expect((await exportAs("192.0.2.2")).ok()).toBe(true);
});

test("an unknown route and a wrong method are refused in JSON, and HEAD and OPTIONS are answered", async ({
  request,
}) => {
  const { ids } = await makeProject({ isPublic: true });
  const outcome = async (method, path) => {
    const response = await request.fetch(path, { method });
    const text = await response.text();
    return [response.status(), text && JSON.parse(text).error.code, response.headers().allow];
  };
  const vote = `/api/v1/findings/${ids[0]}/vote`;
  expect(await outcome("POST", "/api/auth/get-access-token")).toEqual([404, "not_found", undefined]);
  expect(await outcome("POST", vote)).toEqual([405, "wrong_method", "PUT, DELETE, OPTIONS"]);
  expect(await outcome("OPTIONS", vote)).toEqual([204, "", "PUT, DELETE, OPTIONS"]);
  expect(await outcome("HEAD", `/api/v1/findings/${ids[0]}/`)).toEqual([200, "", undefined]);
  expect(await outcome("HEAD", "/api/v1/projects/depot/export")).toEqual([200, "", undefined]);
});

test("a long answer is compressed", async ({ request }) => {
  await makeProject({ isPublic: true });
  const response = await request.get("/api/v1/projects/depot/export", {
    headers: { "accept-encoding": "gzip" },
  });
  expect(response.headers()["content-encoding"]).toBe("gzip");
  expect((await response.text()).trim().split("\n")).toHaveLength(3);
});
