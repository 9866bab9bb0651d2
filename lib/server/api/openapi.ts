import { z } from "zod";
import { errorAnswer } from "./answers";
import type { Description, Route } from "./route";

const PARAMETER = /:(\w+)/g;

function jsonSchema(schema: z.ZodType) {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

const contentOf = (shape: z.ZodType | string) =>
  typeof shape === "string" ? { [shape]: {} } : { "application/json": { schema: jsonSchema(shape) } };

function parametersOf(path: string, query: z.ZodObject = z.object({}), headers: Description["headers"] = {}) {
  const { properties = {}, required = [] } = jsonSchema(query);
  const inPath = [...path.matchAll(PARAMETER)].map(([, name]) => name);
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: "header",
      description,
      schema: { type: "string" },
    })),
  ];
}

const operationOf = (
  path: string,
  { summary, query, headers, body, answer, status = 200, emptyWhen }: Description,
) => ({
  summary,
  parameters: parametersOf(path, query, headers),
  requestBody: body && {
    required: typeof body === "string" || !body.safeParse({}).success,
    content: contentOf(body),
  },
  responses: {
    [status]: answer && { description: "OK", content: contentOf(answer) },
    204: answer && !emptyWhen ? undefined : { description: emptyWhen ?? "Done" },
    default: { description: "A refusal or a failure", content: contentOf(errorAnswer) },
  },
});

export function openApiDocument(routes: Route[]) {
  const paths: Record<string, object> = {};
  for (const { method, path, describe } of routes) {
    const name = path.replace(PARAMETER, "{$1}");
    if (describe) paths[name] = { ...paths[name], [method.toLowerCase()]: operationOf(path, describe) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Vetboard", version: "1" },
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    // A public project can be read with no token.
    security: [{ token: [] }, {}],
    paths,
  };
}
