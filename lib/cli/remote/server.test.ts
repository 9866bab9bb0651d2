import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { RemoteServer } from "./server";

const TOKEN = { account: "ci", project: "depot", role: "maintainer", isCi: true, projects: [] };

beforeEach(() => {
  vi.stubEnv("VETBOARD_TOKEN", "vb_secret\n");
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A server that gives each answer in turn, and then the last one again. */
async function answering(...answers) {
  const requests = [];
  const listener = http.createServer((request, response) => {
    requests.push(request.headers.authorization);
    (answers[requests.length - 1] ?? answers.at(-1))(response);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void listener.close().closeAllConnections());
  const server = new RemoteServer(`http://127.0.0.1:${listener.address().port}`, {
    retries: 3,
    minTimeout: 1,
  });
  return { server, requests };
}

const json = (status, body) => (response) => response.writeHead(status).end(JSON.stringify(body));
const page = (status) => (response) =>
  response.writeHead(status, { "content-type": "text/html" }).end("<p>Hello");
const hangUp = (response) => response.destroy();

test("a lost connection, a proxy's failure and a rate limit are tried again", async () => {
  const limited = json(429, { error: { code: "rate_limited", message: "Wait." } });
  const { server, requests } = await answering(hangUp, page(502), limited, json(200, TOKEN));
  expect(await server.viewToken()).toEqual(TOKEN);
  expect(requests).toEqual(Array(4).fill("Bearer vb_secret"));
});

test.each([
  ["no answer", hangUp, /^Cannot reach http:/, 4],
  [
    "a wrong token",
    json(401, { error: { code: "unauthenticated", message: "No." } }),
    /refused VETBOARD_TOKEN: No/,
    1,
  ],
  ["a redirect", (response) => response.writeHead(302, { location: "/moved" }).end(), /redirects/, 1],
  ["a page", page(200), /does not answer as Vetboard does \(200, text\/html\)/, 1],
  ["a missing page", page(404), /does not answer as Vetboard does \(404/, 1],
  ["other JSON", json(200, { ok: true }), /does not answer as Vetboard does/, 1],
  ["a proxy's limit", page(413), /proxy .* size/, 1],
])("%s is explained", async (_, answer, message, attempts) => {
  const { server, requests } = await answering(answer);
  await expect(server.viewToken()).rejects.toThrow(message);
  expect(requests).toHaveLength(attempts);
});

test("a download that breaks off is not taken for whole", async () => {
  const { server } = await answering((response) =>
    response.writeHead(200, { "content-disposition": "attachment" }).write("{", () => response.destroy()),
  );
  await expect(buffer(server.download("export", {}))).rejects.toThrow("incomplete");
});

test("a missing token is named", () => {
  vi.stubEnv("VETBOARD_TOKEN", "");
  expect(() => new RemoteServer("http://127.0.0.1")).toThrow("VETBOARD_TOKEN");
});
