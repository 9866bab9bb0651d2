import { unauthorized } from "next/navigation";
import { filtersOf } from "@/app/_support/filters";
import { currentCaller, loadOrProblem, type PageProps } from "@/app/_support/load";
import { ReviewQueue } from "@/components/review/review-queue";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { voterOf } from "@/lib/accounts/voter";
import { without } from "@/lib/fields";
import { unknownNames } from "@/lib/finding/filters";
import { nextToReview, queueQuery } from "@/lib/review/next-finding";

export const metadata = { title: "Review" };

export default async function ReviewPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const { except: _, ...given } = await filtersOf(props);
  const unknownFilters = unknownNames(queueQuery, given);
  const filters = without(given, unknownFilters);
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
      unknownFilters={unknownFilters}
    />
  ) : (
    <Page title="Review">
      <BadAddress problem={problem} path={`/p/${slug}/review`} />
    </Page>
  );
}
