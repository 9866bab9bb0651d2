import { db } from "@/lib/db/engine/client";

export async function mostProlificAuthor(projectId: number): Promise<string | null> {
  const [top] = await db().finding.groupBy({
    by: ["author"],
    where: { projectId, author: { not: null }, claims: null, admission: { not: "unrecognized" } },
    orderBy: [{ _count: { author: "desc" } }, { _min: { number: "asc" } }],
    take: 1,
  });
  return top?.author ?? null;
}

export async function holdOtherAuthors(projectId: number, author: string): Promise<void> {
  const where = { projectId, admission: "accepted", author: { not: author }, fromPage: false } as const;
  await db().finding.updateMany({ where, data: { admission: "held" } });
}

export async function acceptHeld(
  projectId: number,
  which: { author: string } | { id: string },
): Promise<void> {
  await db().finding.updateMany({
    where: { projectId, admission: "held", ...which },
    data: { admission: "accepted" },
  });
}

const MOST_LISTED = 100;

const WAITING = { held: { admission: "held" }, unrecognized: { problem: { not: null } } } as const;

export const countWaiting = (projectId: number, kind: keyof typeof WAITING): Promise<number> =>
  db().finding.count({ where: { projectId, ...WAITING[kind] } });

export async function listWaiting(projectId: number, kind: keyof typeof WAITING) {
  const findings = await db().finding.findMany({
    where: { projectId, ...WAITING[kind] },
    select: {
      id: true,
      tracker: true,
      number: true,
      author: true,
      problem: true,
      revisions: { select: { title: true, body: true }, orderBy: { number: "desc" }, take: 1 },
    },
    orderBy: { number: "asc" },
    take: MOST_LISTED,
  });
  return { count: await countWaiting(projectId, kind), findings };
}
