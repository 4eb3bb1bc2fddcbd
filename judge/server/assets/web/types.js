// The parts of the API's documents that the page reads. ../openapi/ describes them in full.

/**
 * @typedef {import("./shared/verdicts.js").Verdict} Verdict
 * @typedef {import("./shared/evidence.js").Test} Test
 *
 * @typedef {object} Me
 * @property {string} name
 * @property {?string} display_name
 * @property {boolean} admin
 * @property {boolean} open
 * @property {boolean} standings
 * @property {?string} course Its title.
 * @property {number} max_body_bytes
 * @property {string[]} unread_folders
 *
 * @typedef {object} Problem
 * @property {string} id
 * @property {string} title
 * @property {Record<string, string>} titles
 * @property {string[]} aliases
 * @property {?number} time_limit_ms
 * @property {number} memory_limit_kib
 * @property {number} test_count
 * @property {boolean} [interactive]
 * @property {boolean} function_style
 * @property {{run: boolean, reference: boolean, search: boolean}} offers
 * @property {{language: string, title: ?string, html: string, pdf: ?string}[]} [statements]
 * @property {{language: string, title: ?string, html: string, pdf: ?string}[]} [other_statements]
 * @property {?string} encoding
 * @property {?string} [input_file]
 * @property {?string} [output_file]
 * @property {Sample[]} [samples]
 * @property {?string} [signature]
 * @property {Record<string, Terms>} [by_language]
 *
 * @typedef {object} Terms A problem in one language.
 * @property {?number} time_limit_ms
 * @property {number} memory_limit_kib
 * @property {?string} declaration
 * @property {?string} starter
 *
 * @typedef {object} Sample
 * @property {?string} input
 * @property {?string} answer
 * @property {boolean} truncated
 * @property {?string} [call]
 * @property {?string} [returns]
 * @property {?string} [command]
 * @property {import("./shared/evidence.js").FileExcerpt[]} [files]
 * @property {import("./shared/evidence.js").FileExcerpt[]} [expect_files]
 * @property {number} [exit_code]
 * @property {boolean} [output_ignored]
 *
 * @typedef {object} Language
 * @property {string} id
 * @property {string} name
 * @property {string[]} extensions
 * @property {boolean} available
 * @property {?string} highlight
 *
 * @typedef {object} Source
 * @property {string} filename
 * @property {?string} language_version
 * @property {?string} source
 * @property {string} source_base64
 * @property {?{name: string, size: number, text: ?string}[]} files
 *
 * @typedef {object} Result
 * @property {Verdict} verdict
 * @property {?number} score
 * @property {?number} max_score
 * @property {?number} time_ms Null, as the memory is, where only the verdict is told.
 * @property {?number} memory_kib
 * @property {number} time_limit_ms
 * @property {number} memory_limit_kib
 * @property {string} compile_output
 * @property {string} message
 * @property {string} [hint]
 * @property {number} test_total
 * @property {Test[]} tests
 * @property {{name: string, verdict: Verdict, score: ?number, max_score: ?number}[]} [groups]
 *
 * @typedef {object} Grid
 * @property {string} name
 * @property {string[][]} rows
 * @property {string} blank
 * @property {string[]} marked
 *
 * @typedef {{time_ms: number, input_bytes: number}} TimedRun
 * @typedef {{status: string, exponent: ?number, from: ?TimedRun, to: ?TimedRun}} Growth
 *
 * @typedef {object} Experiment The result of a run on one's own input, or of a search.
 * @property {?Verdict} verdict
 * @property {?string} [compile_output]
 * @property {?string} [message]
 * @property {?string} [hint]
 * @property {?import("./shared/evidence.js").Diagnosis} [diagnosis]
 * @property {number} [time_ms]
 * @property {number} [memory_kib]
 * @property {string} [call]
 * @property {string} [command]
 * @property {import("./shared/evidence.js").FileExcerpt[]} [files]
 * @property {?string} [input]
 * @property {?string} [input_error]
 * @property {?string} [expected]
 * @property {?string} [output]
 * @property {?string} [actual]
 * @property {?string} [stderr]
 * @property {boolean} [checked]
 * @property {boolean} [truncated]
 * @property {boolean} [found]
 * @property {number} [runs]
 * @property {number} [seed]
 * @property {Grid[]} [grids]
 * @property {?number} [time_limit_ms]
 * @property {?TimedRun} [slowest]
 * @property {?Growth} [growth]
 *
 * @typedef {object} Job
 * @property {number} id
 * @property {"queued" | "running" | "done"} status
 * @property {string} user
 * @property {string} problem
 * @property {?string} assignment
 * @property {string} language
 * @property {string} filename
 * @property {string} submitted_at
 * @property {?Verdict} verdict
 * @property {?number} score
 * @property {?number} max_score
 * @property {?number} time_ms
 * @property {?number} memory_kib
 * @property {?string} problem_version
 * @property {?Verdict} settled_verdict
 * @property {"withdrawn" | "stopped" | null} cancellation
 * @property {boolean} diagnosing
 *
 * @typedef {object} Best One user's best on one problem.
 * @property {number} submissions
 * @property {?Verdict} verdict
 * @property {?number} score
 * @property {?number} best
 * @property {number} judge_errors On how many of the submissions the judge failed.
 *
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} user
 * @property {?string} display_name
 * @property {?number} score
 * @property {number} solved
 * @property {?string} reached_at
 * @property {Record<string, Best>} problems
 *
 * @typedef {object} AssignedProblem With the user's own work at it.
 * @property {string} id
 * @property {?string} title
 * @property {Record<string, string>} titles
 * @property {number} points
 * @property {number} submissions
 * @property {number} pending
 * @property {?number} best
 * @property {?Verdict} verdict
 * @property {?number} raw_score
 * @property {?number} score
 * @property {number} days_late
 * @property {boolean} after_closing
 * @property {boolean} overridden
 *
 * @typedef {object} Assignment
 * @property {string} id
 * @property {string} title
 * @property {"upcoming" | "open" | "late" | "closed"} state
 * @property {?string} opens_at
 * @property {?string} due_at
 * @property {?string} closes_at
 * @property {?string} late_from
 * @property {?string} closed_from
 * @property {number} extension_ms
 * @property {number} late_per_day
 * @property {"verdict" | "samples" | "full"} feedback
 * @property {"score" | "icpc" | "ioi"} ranking
 * @property {boolean} standings
 * @property {boolean} contest
 * @property {boolean} public
 * @property {?string} freezes_at
 * @property {?number} points
 * @property {?number} raw_score
 * @property {?number} score
 * @property {boolean} overridden
 * @property {AssignedProblem[]} problems
 *
 * @typedef {object} Course
 * @property {string} title
 * @property {?string} [mistake]
 * @property {string[]} [warnings]
 *
 * @typedef {{course: Course, assignments: Assignment[]}} CourseState
 *
 * @typedef {object} Visit What a view is given. Its signal fires when the user goes elsewhere.
 * @property {Me} me
 * @property {string} name The part of the address after the view's own.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 */

export {};
