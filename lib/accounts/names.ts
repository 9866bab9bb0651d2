import { z } from "zod";

export const localName = z
  .string()
  .trim()
  .normalize()
  .regex(
    /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._'-]{0,38})$/u,
    "A name has 1 to 39 letters, digits, spaces, dots, apostrophes, hyphens or underscores, and starts with a letter or digit.",
  );

export const projectSlug = z
  .string()
  .trim()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,99}$/,
    "A project's name has 1 to 100 letters, digits, dots, hyphens or underscores, and starts with a letter or digit.",
  );
