import { expect } from "vitest";
import { listFields } from "@/lib/finding/filters";
import { browseFindings } from "@/lib/review/list-findings";

const figuresIn = (value) => {
  if (value === null || typeof value !== "object") return [];
  return "filter" in value && !Array.isArray(value) ? [value] : Object.values(value).flatMap(figuresIn);
};

export async function expectFiltersToListTheirFindings(caller, slug, report, atLeast = 30) {
  const figures = figuresIn(report);
  expect(figures.length).toBeGreaterThanOrEqual(atLeast);
  for (const { count, filter } of figures) {
    const { items, total } = await browseFindings(caller, slug, {
      ...listFields(new URLSearchParams(filter)),
      limit: 200,
    });
    expect([items.length, total], filter).toEqual([count, count]);
  }
}
