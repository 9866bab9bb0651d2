import { currentCaller } from "@/app/_support/load";
import { Shell } from "@/app/_support/shell";
import { NoSuchPage } from "@/components/shell/refusals";

export default async function NotFound() {
  const { reviewer } = await currentCaller();
  return (
    <Shell>
      <NoSuchPage isSignedIn={reviewer !== null} />
    </Shell>
  );
}
