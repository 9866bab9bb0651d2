// For SQL that gives a model's rows. lib/db/model-rows.db.test.ts checks that each such query gives what Prisma would.
import { raw } from "./sql";

/** The given columns of the table `alias`: how to select them, and how to take them from a row. */
export function columnsOf<Model>(alias: string, names: readonly (keyof Model & string)[]) {
  const columns = names.map((name) => ({ name, label: `${alias}.${name}` }));
  return {
    select: raw(columns.map(({ name, label }) => `${alias}."${name}" AS "${label}"`).join(", ")),
    from(row: Record<string, unknown>): Model {
      const model: Record<string, unknown> = {};
      for (const { name, label } of columns) model[name] = row[label];
      return model as Model;
    },
  };
}
