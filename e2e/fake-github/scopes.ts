// GitHub refuses a whole query for one field that the token has no scope for, even in a fragment that matches nothing.
import { type DocumentNode, type GraphQLSchema, TypeInfo, visit, visitWithTypeInfo } from "graphql";

/** By type, or by type and field. Any one of the scopes will do. */
const NEEDED: Record<string, string[]> = {
  Mutation: ["public_repo", "repo"],
  Organization: ["read:org"],
  Team: ["read:org"],
  "User.email": ["user:email", "read:user"],
};

export function missingScope(
  schema: GraphQLSchema,
  document: DocumentNode,
  granted: string[],
): string | null {
  const types = new TypeInfo(schema);
  let message: string | null = null;
  const Field = ({ name: { value: field } }) => {
    const type = types.getParentType()?.name ?? "";
    const needed = NEEDED[`${type}.${field}`] ?? NEEDED[type];
    if (field === "__typename" || !needed || needed.some((scope) => granted.includes(scope))) return;
    message ??= `Your token has not been granted the required scopes to execute this query. The '${field}' field requires one of the following scopes: ['${needed.join("', '")}'].`;
  };
  visit(document, visitWithTypeInfo(types, { Field }));
  return message;
}
