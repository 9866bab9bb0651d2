import { loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { withPreview } from "@/app/_support/preview";
import { loadProject } from "@/app/_support/project";
import { Board } from "@/components/leaderboard/board";
import { ScoreRules } from "@/components/leaderboard/score-rules";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { viewLeaderboard } from "@/lib/report/view-leaderboard";

export async function generateMetadata({ params }: PageProps<"project">) {
  const { slug } = await loadProject((await params).project);
  return withPreview({
    title: `Leaderboard of ${slug}`,
    description: `Who has judged the findings in ${slug} most accurately. Right votes earn points, and wrong ones lose them.`,
  });
}

export default async function LeaderboardPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const query = await queryOf(props);
  const { data: board, problem } = await loadOrProblem((caller) => viewLeaderboard(caller, slug, query));
  return (
    <Page
      title="Leaderboard"
      lead="Care ranks above speed: right votes earn points, and wrong ones lose them."
    >
      {board ? (
        <Board slug={slug} board={board} />
      ) : (
        <BadAddress problem={problem} path={`/p/${slug}/leaderboard`} />
      )}
      <ScoreRules />
    </Page>
  );
}
