import { z } from "zod";

/** A form leaves out a checkbox that is not ticked. */
export const ticked = z.stringbool().default(false);

export const rowId = z.coerce.number().pipe(z.int32());
