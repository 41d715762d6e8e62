import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError, isInputError } from "../../report/input-error";
import { readTimings } from "./read-table";

function timings(text: string, params = {}) {
  const result = readTimings("times.csv", text, params);
  if ("message" in result) throw new InputError(result.message);
  return result;
}

/** Each program's seconds, by cores or by workload. */
function read(text: string, unit?: string) {
  return Object.fromEntries(
    timings(text, { unit }).programs.map(({ label, points, timings: parts }) => [
      label,
      Object.fromEntries([
        ...points.map(({ cores, seconds }) => [cores, seconds]),
        ...parts.map(({ name, seconds }) => [name, seconds]),
      ]),
    ]),
  );
}

const caveats = (text: string) => timings(text).caveats.join(" ");

describe("one program", () => {
  it.each(
    Object.entries({
      csv: "cores,seconds\n1,120\n2,61.5\n4,33",
      "columns swapped and rows shuffled": "Wall time (s),CPUs\n33,4\n120,1\n61.5,2",
      "semicolons and decimal commas": "Threads;Time\r\n1;120,0\r\n2;61,5\r\n4;33\r\n;\r\n",
      "a title, blank rows and a total":
        "My job,\n,\nn_cores,elapsed\n1,120\n\n2,61.5\n4,33\nTotal,214.5",
      "no heading": "1 120\n2 61.5\n4 33",
      "a commented heading": "# cores time\n1 120\n2 61.5\n4 33",
      "a title over spaces": "Scaling of my job\ncores time (s)\n1 120\n2 61.5\n4 33",
      aligned: "Number of cores    Run time\n  1     120 s\n  2     61.5 s\n  4     33 s",
      markdown:
        "| **Cores** | **Time** |\n|--:|--:|\n| 1 | 2 min |\n| 2 | 1m1.5s |\n| 4 | 33 sec |",
      clocks: "cpus-per-task\tElapsed\n1\t00:02:00\n2\t1:01.5\n4\t0-00:00:33",
      "a row of units": "cores,time,memory\n-,[min],GB\n1,2,3\n2,1.025,3\n4,0.55,3",
      "a row of dashes for units": "cores,seconds\n-,-\n1,120\n2,61.5\n4,33",
      minutes: "workers,time (min)\n1,2\n2,1.025\n4,0.55",
      milliseconds: "OMP_NUM_THREADS,wall_ms\n1,120000\n2,61500\n4,33000",
      "derived columns":
        "cores,time,speedup,efficiency,MaxRSS,sd,notes\n1,120,1,100%,3,1,ok\n2,61.5,1.95,98%,3,1,\n4,33,3.6,91%,3,1,ok",
      "a throughput": "cores,ns/day,seconds\n1,5,120\n2,9,61.5\n4,17,33",
      "nodes as well": "nodes,cores,time\n1,1,120\n1,2,61.5\n2,4,33",
      "cores across": "cores,1,2,4\ntime,120,61.5,33",
      "cores across, in words": ",1 core,2 cores,4 cores\nseconds,120,61.5,33",
      "a list": "1 core: 120 s\n2 cores: 61.5 s\n4 cores: 33 s",
      "a list with commas": "Node A, 1 core: 120 s\nthe same, 2 cores: 61.5 s\nand, 4 cores: 33 s",
      sentences:
        "With 1 thread took 120 seconds\nWith 2 threads took 61.5 seconds\nWith 4 threads took 33 seconds",
      "single spaces": "1 core 120 s\n2 cores 61.5 s\n4 cores 33 s",
      "a run that is missing": "cores,time\n1,120\n2,61.5\n4,33\n8,NA",
    }),
  )("reads %s", (_, text) => {
    expect(read(text)).toEqual({ "the program": { 1: [120], 2: [61.5], 4: [33] } });
  });

  it.each([
    "cores,time\n1,10\n1,12\n2,6\n2,7",
    "cores,run,time\n1,1,10\n2,1,6\n1,2,12\n2,2,7",
    "cores,run 1,run 2,mean\n1,10,12,11\n2,6,7,6.5",
    "cores,Trial 1 (s),Trial 2 (s)\n1,10,12\n2,6,7",
    "job,cores,time\nj101,1,10\nj102,1,12\nj103,2,6\nj104,2,7",
  ])("takes repeats as samples: %j", (text) => {
    expect(read(text)).toEqual({ "the program": { 1: [10, 12], 2: [6, 7] } });
  });

  it("takes the unit from the setting only where the table names none", () => {
    expect(read("cores,time\n1,2\n2,30 s\n4,0:15", "hours")).toEqual({
      "the program": { 1: [7200], 2: [30], 4: [900] },
    });
  });

  it("adds user and system time, but is not fooled by Slurm's CPUTime", () => {
    const used = (text: string) =>
      timings(text).programs[0].points.map(({ coresUsed }) => coresUsed);
    expect(used("cores,real,user,sys\n1,10,9,1\n4,10,9,2")).toEqual([1, 1.1]);
    expect(used("cores,Elapsed,CPUTime\n2,10,20\n4,10,40")).toEqual([undefined, undefined]);
  });

  it("says what it had to assume", () => {
    expect(caveats("cores,time\n1,NA\n2,5\n4,3")).toContain("holding no time: 1 cell");
    expect(caveats("1 10\n2 5")).toContain("taken as times in seconds");
    expect(caveats("cores,time\n1,46:27\n2,30:00")).toContain("minutes and seconds");
    expect(caveats("cores,size,time (s)\n1,100,10\n2,200,10")).toContain(
      "in proportion to the size",
    );
    expect(caveats("cores,time (s)\n1,10\n1,10\n2,5\n2,5")).toBe("");
  });
});

describe("several programs", () => {
  it.each([
    "cores,old,new\n1,10,8\n2,6,4",
    "cores,old (s),new (s)\n1,10,8\n2,6,4",
    "version,cores,time\nold,1,10\nold,2,6\nnew,1,8\nnew,2,4",
    "version,1 core,2 cores\nold,10,6\nnew,8,4",
    'run,time\n"old, 1 core",10\n"old, 2 cores",6\n"new, 1 core",8\n"new, 2 cores",4',
  ])("reads %j", (text) => {
    expect(read(text)).toEqual({ old: { 1: [10], 2: [6] }, new: { 1: [8], 2: [4] } });
  });

  it("keeps problems of different sizes apart", () => {
    expect(Object.keys(read("size,cores,time\n10,1,4\n10,2,2\n20,1,8\n20,2,4"))).toEqual([
      "size 10",
      "size 20",
    ]);
  });

  it.each([
    "Workload,OpenBLAS,MKL\nSVD,50 s,40 s\nBERT,46:27,46:19",
    "workload,build,seconds\nSVD,OpenBLAS,50\nSVD,MKL,40\nBERT,OpenBLAS,2787\nBERT,MKL,2779",
  ])("reads workloads by builds: %j", (text) => {
    expect(read(text)).toEqual({
      OpenBLAS: { SVD: [50], BERT: [2787] },
      MKL: { SVD: [40], BERT: [2779] },
    });
  });

  it("tells a build that is named like a kind of column by its cells", () => {
    expect(Object.keys(read("cores,Threads,Processes\n1,10.5,9.5\n2,9.5,5.5"))).toEqual([
      "Threads",
      "Processes",
    ]);
    expect(Object.keys(read("cores,Per row,Batched\n1,10 s,9 s\n2,9 s,5 s"))).toEqual([
      "Per row",
      "Batched",
    ]);
  });

  it("does not merge two columns that have one heading", () => {
    expect(Object.keys(read("cores,time,time\n1,10,8\n2,6,4"))).toHaveLength(2);
  });

  it("sets aside rows that name no cores", () => {
    const text =
      "Where\tA\tB\nLaptop\t7.5 s\t6 s\nNode, 1 core, big\t6,218 s\t6525 s\nNode, 2 cores\t6295 s\t6584 s";
    expect(read(text).A).toEqual({ Laptop: [7.5], 1: [6218], 2: [6295] });
    expect(caveats(text)).toContain("naming no cores: 1 row");
  });
});

describe("bad tables", () => {
  it.each([
    ["cores,time\n1,10\n2,timeout\n4,3", 'line 3, column 2: "timeout" is not a time'],
    ["cores,time\n1,timeout\n2,10\n4,3", 'line 2, column 2: "timeout" is not a time'],
    ["cores,time\n1,10\n2,-5", "line 3, column 2"],
    ["cores,time\n1,10\n2,0", "line 3, column 2: a run cannot take no time"],
    ["cores,time\n1,10\n2.5,5", 'line 3, column 1: "2.5" is not a number of cores'],
    ["cores,time\n0,10\n2,5", "line 2, column 1"],
    ["cores,time\n1,10\n2,5,9\n4,3", "line 3: this row has 3 cells"],
    ["cores;time\n1;6,218\n2;6,295", "could have decimals or thousands"],
    ["cores,time\n4,10", "nothing to compare"],
    ["cores,speedup\n1,1\n2,1.9", "no column holds times"],
    ["cores,time\n", "no times were found"],
    [`cores,time\n${"1,2\n".repeat(2001)}`, "at most 2,000 rows"],
  ])("refuses %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it("gives positive times or a message, whatever the text", () => {
    const words = [
      "cores",
      "time",
      "1",
      "2",
      "4",
      "1.5",
      "1,5",
      "3 s",
      "1:30",
      "2 cores",
      "x",
      "",
      "#",
      "total",
      '"',
    ];
    const row = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 });
    const table = fc.tuple(
      fc.array(row, { maxLength: 6 }),
      fc.constantFrom(",", "\t", " ", ";", "  "),
    );
    const isHandled = ([rows, delimiter]: [string[][], string]) => {
      try {
        const { programs } = timings(rows.map((cells) => cells.join(delimiter)).join("\n"));
        return programs.every((program) =>
          [...program.points, ...program.timings].every(({ seconds }) =>
            seconds.every((each) => each > 0),
          ),
        );
      } catch (error) {
        return isInputError(error);
      }
    };
    expect(fc.check(fc.property(table, isHandled), { numRuns: 800 }).counterexample).toBeNull();
  });
});
