import { z } from "../../../../report/zod";
import { defineCause, formatTrips, trips } from "../cause";

const form = z.enum(["guessed", "dates", "column", "numbers", "reader"]);
export type Form = z.infer<typeof form>;

export const slowParse = defineCause(
  "slow-parse",
  {
    form,
    /** The library's function, as in "strptime". */
    callee: z.string(),
    /** Left out where a library makes the calls. */
    calls: trips.optional(),
  },
  ({ form: kind, callee, calls }) => {
    const count = calls ? `, in ${formatTrips(calls)} trips` : "";
    const inOneCall =
      "Parse them all in one call, with their format: pd.to_datetime(texts, format=…).";
    return {
      guessed: {
        title: `parses dates one at a time${count}`,
        evidence: `${callee} works out the format anew for each text.`,
        fix: inOneCall,
      },
      dates: {
        title: `parses dates one at a time${count}`,
        evidence: `${callee} spends far longer on each call than on reading the digits.`,
        fix: `${inOneCall} For ISO dates, datetime.fromisoformat is fast too.`,
      },
      column: {
        title: "parses a column of dates one at a time",
        evidence: `${callee} has no one format for the column, so it hands each text to dateutil.`,
        fix: "Give the dates' format: format=… in to_datetime, or date_format=… in read_csv.",
      },
      numbers: {
        title: `parses numbers one at a time${count}`,
        evidence: `Python makes a string of each field, and then calls ${callee} on it.`,
        fix: "Read the whole table in one call of np.loadtxt or pd.read_csv.",
      },
      reader: {
        title: "reads a table with a parser written in Python",
        evidence: `${callee} splits and converts the fields one at a time.`,
        fix: "Use a parser written in C: np.loadtxt, or pd.read_csv with its default engine and no converters.",
      },
    }[kind];
  },
);
