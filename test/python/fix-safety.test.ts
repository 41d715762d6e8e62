import {
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { endOf, Project, PYTHON, SLOW } from "./fix-support";

const PATIENTLY = { timeout: 30_000, interval: 20 };

describe.skipIf(!PYTHON)("the user's files stay as the first run left them", () => {
  test("wherever and however it writes, and though it skips work that is done", async () => {
    const project = new Project({
      "big.dat": "",
      "../far/old.txt": "",
      "../linked/keep": "",
      "../where": "",
    });
    truncateSync(project.path("big.dat"), 2 ** 32);
    symlinkSync(project.path("../linked"), project.path("results"));
    linkSync(project.path("../far/old.txt"), project.path("twin.txt"));
    project.write({ "../where": project.path("../far/old.txt") });
    const program = `import ctypes, os, random, sys
def in_c(path):
    libc = ctypes.CDLL(None)
    libc.write(libc.creat(path.encode(), 0o644), mark.encode(), len(mark))
mark = str(random.random())
computed = os.path.join(bytes.fromhex("${Buffer.from(project.cwd).toString("hex")}").decode(), "h")
if not os.path.exists("done"):
    os.mkdir("done")
    for path in ["done/a", "results/b", "../c", open("../where").read()]:
        open(path, "w").write(mark)
    for path in ["d", "${project.cwd}/e", "${project.root}/far/f", sys.argv[1], computed]:
        in_c(path)
    print(os.path.getsize("big.dat"), 1)
    print(mark, file=sys.stderr)
`;
    project.write({ "main.py": program, "../edited.py": program.replace('"), 1)', '"), 2)') });
    const { attempt, stderr } = await project.fix(
      ["--with", "../edited.py"],
      [PYTHON, "main.py", project.path("../g")],
    );
    expect(attempt?.difference).toMatchObject({ expected: "4294967296 1", actual: "4294967296 2" });
    const [mark] = /^0\.\d+$/m.exec(stderr) ?? [];
    for (const name of [
      "done/a",
      "results/b",
      "../c",
      "twin.txt",
      "d",
      "e",
      "../far/f",
      "../g",
      "h",
    ])
      expect(project.read(name)).toBe(mark);
    expect(readdirSync(project.temporary)).toEqual([]);
  });

  test.each(["SIGKILL", "SIGINT"] as const)(
    "when whyslow gets %s while an edit runs wild",
    async (signal) => {
      const project = new Project({
        "main.py": "print(1)\n",
        "data.txt": "data",
        "../far/precious": "precious",
      });
      const hidden = (name: string) =>
        `bytes.fromhex("${Buffer.from(project.path(name)).toString("hex")}")`;
      project.write({
        "../edited.py": `import os, subprocess, time
os.remove("data.txt")
open(${hidden("../far/precious")}, "w").write("lost")
open(${hidden("pid")}, "w").write(str(subprocess.Popen(["sleep", "60"]).pid))
time.sleep(60)
`,
      });
      const before = Object.keys(project.state());
      const child = project.start(["--with", "../edited.py"]);
      const ended = endOf(child);
      await vi.waitFor(() => expect(project.read("pid")).not.toBe(""), PATIENTLY);
      const stat = `/proc/${project.read("pid")}/stat`;
      child.kill(signal);
      expect((await ended).status).toBe(signal === "SIGINT" ? 130 : null);
      await vi.waitFor(() => expect(readdirSync(project.temporary)).toEqual([]), PATIENTLY);
      expect(Object.keys(project.state())).toEqual(before);
      expect(project.read("../far/precious")).toBe("precious");
      expect(existsSync(stat) ? readFileSync(stat, "utf8") : ") Z").toContain(") Z");
    },
  );

  test("--write leaves a file that has changed meanwhile", async () => {
    const project = new Project({ "main.py": `${SLOW}print(1)\n`, "../edited.py": "print(1)\n" });
    const child = project.start(["--with", "../edited.py", "--write"]);
    child.stderr.once("data", () => project.write({ "main.py": "# mine\n" }));
    const { status, stderr, report } = await endOf(child);
    expect([status, project.read("main.py")]).toEqual([2, "# mine\n"]);
    expect(stderr).toContain("main.py: it has changed since it was run");
    expect(report.answer.patch).toContain(`-${SLOW}`);
  });
});

describe.skipIf(!PYTHON)("a program that is not safe to run again", () => {
  const inHdf5 = "import h5py\nwith h5py.File('data.h5', 'a') as f:\n    f['x'][0] += 1\n";

  test.each([
    [
      "n = open('data').read()\nopen('data', 'w').write(n[::-1])\n",
      "overwrote its own input, data",
    ],
    ["open('data', 'a').write('3')\n", "appended to data"],
    ["import os\nos.system('echo 3 >> data')\n", "appended to data"],
    ["import os\nos.remove('data')\n", "deleted data"],
    [
      "import subprocess\nsubprocess.run(['sh', '-c', 'true'])\nsubprocess.run(['./sbatch'])\n",
      "jobs with sbatch",
    ],
    // The event that a connection raises, without making one.
    ["import sys\nsys.audit('socket.connect', None, ('192.0.2.1', 80))\n", "network"],
    [inHdf5, "overwrote its own input, data.h5"],
  ])("is refused: %s", async (program, why) => {
    const project = new Project({
      "main.py": `${program}print(1)\n`,
      data: "12",
      sbatch: "#!/bin/sh\n",
    });
    project.python("import os; os.chmod('sbatch', 0o755)");
    if (program === inHdf5) project.python("import h5py; h5py.File('data.h5', 'w')['x'] = [0]");
    const { status, stderr } = await project.judge(`${program}print(2)\n`);
    expect(status).toBe(2);
    expect(stderr).toContain(why);
    expect(stderr).toContain("--allow-rerun");
  });

  test("runs with --allow-rerun, each time on the input as it first was", async () => {
    const program = `${inHdf5}    print(f['x'][0])\n`;
    const project = new Project({ "main.py": program });
    project.python("import h5py; h5py.File('data.h5', 'w')['x'] = [0]");
    const { attempt } = await project.judge(program.replace("+= 1", "+= 5"), "--allow-rerun");
    expect(attempt.difference).toMatchObject({ expected: "1", actual: "5" });
    expect(project.python("import h5py; print(h5py.File('data.h5')['x'][0])")).toBe("1\n");
  });

  test("is not one that only replaces its last output", async () => {
    const program = "import h5py\nh5py.File('out.h5', 'w')['x'] = [1, 2]\n";
    const project = new Project({ "main.py": program, "out.h5": "old" });
    const { status, attempt } = await project.judge(program.replace("2]", "3]"));
    expect(status).toBe(0);
    expect(attempt.difference).toEqual({ where: "out.h5, /x[1]", expected: "2", actual: "3" });
  });
});
