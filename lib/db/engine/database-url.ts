export type DatabaseAddress = { connectionString: string; schema: string | null };

/** Reads the parameters of DATABASE_URL that the driver ignores, or takes more strictly than psql does. */
export function parseDatabaseUrl(url: string): DatabaseAddress {
  const parameters = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
  const mode = parameters.get("sslmode");
  // To the driver each of these means verify-full, which the certificates of most hosts fail.
  const isWeaker =
    mode === "prefer" || mode === "require" || (mode === "verify-ca" && parameters.has("sslrootcert"));
  return {
    connectionString: isWeaker && !parameters.has("uselibpqcompat") ? `${url}&uselibpqcompat=true` : url,
    schema: parameters.get("schema") || null,
  };
}
