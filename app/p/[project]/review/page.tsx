import { unauthorized } from "next/navigation";
import { currentCaller, loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { ReviewQueue } from "@/components/review/review-queue";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { voterOf } from "@/lib/accounts/voter";
import { nextToReview, queueQuery } from "@/lib/review/next-finding";

export const metadata = { title: "Review" };

export default async function ReviewPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const given = Object.entries(await queryOf(props));
  const filters = Object.fromEntries(
    given.filter(([name]) => Object.hasOwn(queueQuery.shape, name) && name !== "except"),
  );
  const { data: first, problem } = await loadOrProblem((caller) => nextToReview(caller, slug, filters));
  const { reviewer } = await currentCaller();
  if (!reviewer) unauthorized();
  return problem === null ? (
    <ReviewQueue
      key={JSON.stringify([reviewer.id, filters, first?.id])}
      slug={slug}
      voter={voterOf(reviewer)}
      first={first}
      filters={filters}
    />
  ) : (
    <Page title="Review">
      <BadAddress problem={problem} path={`/p/${slug}/review`} />
    </Page>
  );
}
