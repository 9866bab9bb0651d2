import { formatCount } from "@/components/ui/format";
import type { Period } from "@/lib/report/compute/standings";

export const PERIOD_NAMES: Record<Period, string> = {
  week: "This week",
  month: "This month",
  all: "All time",
};

export const formatPoints = (points: number): string => formatCount(points).replace("-", "−");
