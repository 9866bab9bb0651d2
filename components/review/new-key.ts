// Not randomUUID, which a site without TLS does not have.
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(3)).join("_");
