// The verdicts' codes and names. tests/report/web.c holds this table to the one in model/result.c.
// Each code is also a class in common.css, which gives the verdict its colour.

export const VERDICTS = {
  AC: "Accepted",
  WA: "Wrong answer",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Runtime error",
  CE: "Compile error",
  JE: "Judge error",
};

/** @typedef {keyof typeof VERDICTS} Verdict */
