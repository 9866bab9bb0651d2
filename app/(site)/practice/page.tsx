import { type PageProps, queryOf } from "@/app/_support/load";
import { PracticeRound } from "@/components/practice/practice-round";
import { Page } from "@/components/ui/page";
import { returnPath } from "@/lib/accounts/return-path";
import { practiceRound } from "@/lib/review/practice/practice-round";

export const metadata = { title: "Practice" };

export default async function PracticePage(props: PageProps) {
  return (
    <Page
      title="Practice round"
      lead="Before Go 1.22, a loop had one variable for all of its iterations. A pointer or a closure that outlives its iteration sees later values. Your answers here count for nothing."
    >
      <PracticeRound cases={await practiceRound()} returnTo={returnPath((await queryOf(props)).returnTo)} />
    </Page>
  );
}
