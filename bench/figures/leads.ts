// A race's summary: its geometric mean and its losses.
import { geometricMean } from "../peers/report.ts";

// The fastest peer's time over Assay's, by query.
export type Leads = Record<string, number>;

// A ratio that is printed as 1.00 is a tie.
export const isLoss = (lead: number): boolean => lead < 0.995;

export const meanOf = (leads: Leads = {}): string => geometricMean(Object.values(leads)).toFixed(1);

function lossesOf(leads: Leads = {}): string {
  const losses = Object.entries(leads).filter(([, lead]) => isLoss(lead));
  return losses.map(([query, lead]) => `${query} (${lead.toFixed(2)})`).join(", ") || "none";
}

export const summaryHead = ["two threads", "one", "losses on two threads", "on one"];

export function summaryOf(two?: Leads, one?: Leads): string[] {
  return [meanOf(two), meanOf(one), lossesOf(two), lossesOf(one)];
}
