export const MIN_PASSWORD_LENGTH = 10;

/** better-auth signs nobody in with a longer one. */
export const MAX_PASSWORD_LENGTH = 128;

/** For so long after it is used, a sign-in link stands in for the present password. */
export const FRESH_LINK_MINUTES = 15;
