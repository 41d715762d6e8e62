/** For loops.ts, which both compilers read. AssemblyScript has `valueof`, and ignores a constraint. */
type NumberArray = Record<number, number>;
type valueof<Values extends NumberArray> = Values[number];
