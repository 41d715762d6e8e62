import type { Finding, Report } from "../../report/schema";

export interface CardProps {
  report: Report;
  /** Still being measured. Charts wait, since drawing them would disturb the timings. */
  live: boolean;
  /** The finding whose evidence the user asked to see. */
  chosen?: Finding;
}
