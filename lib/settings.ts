import path from "node:path";
import { z } from "zod";
import { validate } from "./validate";

export const DEFAULT_URL = "http://127.0.0.1:3000";
const GITHUB_COM = "https://github.com";

const webAddress = z
  .url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://" })
  .transform((url) => url.replace(/\/+$/, ""));

const environment = z
  .object({
    DATABASE_URL: z
      .string()
      .regex(/^postgres(?:ql)?:\/\//, "must start with postgres:// or postgresql://")
      .optional(),
    VETBOARD_DATA_DIR: z.string().default(".vetboard"),
    VETBOARD_URL: webAddress
      .refine((url) => new URL(url).pathname === "/", "must have no path, like https://vetboard.example.org")
      .optional(),
    VETBOARD_SECRET: z.string().min(32, "must have at least 32 characters").optional(),
    VETBOARD_RATE_LIMIT: z
      .string()
      .regex(/^\d{1,9}$/, "must be a number of requests a minute, or 0 for no limit")
      .default("6000"),
    GITHUB_TOKEN: z
      .string()
      .regex(/^[!-~]+$/, "must be one word of plain ASCII")
      .optional(),
    GITHUB_CLIENT_ID: z.string().optional(),
    GITHUB_CLIENT_SECRET: z.string().optional(),
    GITHUB_SERVER_URL: webAddress.default(GITHUB_COM),
    GITHUB_GRAPHQL_URL: webAddress.optional(),
  })
  .refine((env) => !env.GITHUB_CLIENT_ID === !env.GITHUB_CLIENT_SECRET, {
    error: "Set both GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET, or neither.",
  });

const NAMES = Object.keys(environment.shape);

export function parseSettings(variables: Record<string, string | undefined>) {
  const given = NAMES.map((name) => [name, variables[name]?.trim() || undefined]);
  const env = validate(environment, Object.fromEntries(given));
  const {
    GITHUB_SERVER_URL: serverUrl,
    GITHUB_CLIENT_ID: clientId,
    GITHUB_CLIENT_SECRET: clientSecret,
  } = env;
  const isEnterprise = serverUrl !== GITHUB_COM;
  const usualGraphqlUrl = isEnterprise ? `${serverUrl}/api/graphql` : "https://api.github.com/graphql";
  return {
    databaseUrl: env.DATABASE_URL,
    dataDir: path.resolve(env.VETBOARD_DATA_DIR),
    publicUrl: env.VETBOARD_URL,
    secret: env.VETBOARD_SECRET,
    rateLimit: Number(env.VETBOARD_RATE_LIMIT),
    github: {
      token: env.GITHUB_TOKEN,
      app: clientId && clientSecret ? { clientId, clientSecret } : undefined,
      serverUrl,
      isEnterprise,
      graphqlUrl: env.GITHUB_GRAPHQL_URL ?? usualGraphqlUrl,
    },
  };
}

let last: { given: string; parsed: ReturnType<typeof parseSettings> } | undefined;

/** Every request asks, so the environment is parsed only when it has changed. */
export function settings() {
  const given = NAMES.map((name) => process.env[name]).join("\0");
  if (last?.given !== given) last = { given, parsed: parseSettings(process.env) };
  return last.parsed;
}
