import { load, type PageProps } from "@/app/_support/load";
import { LiveReport } from "@/components/report/live-report";
import { viewReport } from "@/lib/report/view-report";
import { drawMore, publish, savePredictor, withdraw } from "./actions";

export const metadata = { title: "Report" };

export default async function ReportPage({ params }: PageProps<"project">) {
  const { project: slug } = await params;
  const report = await load((caller) => viewReport(caller, slug));
  return <LiveReport report={report} actions={{ drawMore, publish, savePredictor, withdraw }} />;
}
