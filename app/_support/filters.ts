import { entriesOf, type ListFields } from "@/lib/fields";
import { listFields } from "@/lib/finding/filters";
import type { PageProps } from "./load";

/** Like `queryOf`, with every value of a repeated filter. */
export const filtersOf = async ({ searchParams }: Pick<PageProps, "searchParams">): Promise<ListFields> =>
  listFields(entriesOf(await searchParams));
