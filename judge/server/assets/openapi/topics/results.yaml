# The results of submissions, runs and searches.
components:
  schemas:
    Result:
      description: The document of `judge run --json`.
      type: object
      required: [problem, language, verdict, score, time_ms, memory_kib, compile_output, isolation,
                 tests]
      properties:
        problem: *text
        language: *text
        verdict: &verdict {enum: [AC, WA, TLE, MLE, OLE, RE, CE, JE]}
        score: *maybe_number
        max_score: *maybe_number
        time_ms: &usage
          type: [integer, "null"]
          description: "Null under an assignment's `feedback: verdict`, which lists no test either."
        memory_kib: *usage
        time_limit_ms: {type: integer, description: With the language's allowance.}
        memory_limit_kib: *integer
        compile_output: *text
        isolation: *text
        message: {type: string, description: "Why, for a JE or CE that no test explains."}
        hint: &hint
          type: string
          description: >-
            One line on why the program failed, where the judge can tell; else empty. Results
            stored by 0.1.0 lack it.
        test_total: *integer
        tests: {type: array, items: {$ref: "#/components/schemas/Test"}}
        groups:
          type: array
          items:
            type: object
            required: [name, verdict, score, max_score]
            properties:
              {name: *text, verdict: *verdict, score: *maybe_number, max_score: *maybe_number}

    Test:
      description: >-
        The message, the fields from command to stderr and the difference are there only for a
        failed test that is a sample, or whose problem has full feedback.
      type: object
      required: [name, verdict, time_ms, wall_ms, memory_kib, message]
      properties:
        name: *text
        sample: *flag
        verdict: *verdict
        time_ms: *integer
        wall_ms: *integer
        memory_kib: *integer
        message: *text
        judge_message: {type: string, description: "A checker's text for staff. Empty for a submitter."}
        exit_code: &exit_code
          type: [integer, "null"]
          description: >-
            Null unless the program exited by itself within the sandbox's limits, and for a secret
            test. Results stored by 0.1.0 lack this field and `signal`.
        signal: &signal
          type: [integer, "null"]
          description: >-
            The number of the signal that killed the program. Null if none did, if it passed a limit
            of the sandbox or was stopped, and for a secret test.
        diagnosis: &diagnosis
          description: >-
            Where the program went wrong, and why. Null if that is not known, and for a secret
            test. Results stored by 0.1.0 lack it.
          type: [object, "null"]
          required: [kind, file, line, message]
          properties:
            kind: {type: string, description: "Such as out-of-bounds, overflow or exception."}
            file: {type: [string, "null"], description: One of the submitter's files.}
            line: {type: [integer, "null"], description: From 1.}
            message: *text
        score: *maybe_number
        score_share: *maybe_number
        call: {type: string, description: "Of a function, with its arguments; shortened if long."}
        command: {type: string, description: Quoted for a shell; only if the test has arguments.}
        files: *files
        input_file: {type: string, description: The input was given as this file.}
        output_file:
          type: string
          description: What is expected, actual and different is about this file, not stdout.
        input: *text
        expected: *text
        actual: *text
        stdout: {type: string, description: What was printed; only beside output_file.}
        stderr: *text
        difference:
          description: The first place where the output differs, and the two lines there.
          type: object
          required: [line, column, expected, actual]
          properties: {line: *integer, column: *integer, expected: *text, actual: *text}
        index: {type: integer, description: In events; from 0.}
        total: {type: integer, description: In events.}

    RunResult:
      description: The verdict is null if the input does not hold the function's arguments.
      type: object
      required: [problem, language, verdict, compile_output, message]
      properties:
        problem: *maybe_text
        language: *text
        verdict: *maybe_verdict
        compile_output: *maybe_text
        message: *maybe_text
        judge_message: {type: string, description: "A checker's text for staff. Empty for a submitter."}
        hint: *hint
        time_ms: *integer
        wall_ms: *integer
        memory_kib: *integer
        exit_code: *exit_code
        signal: *signal
        exceeded:
          enum: [time, wall, memory, output, file, threads, null]
          description: The limit that it passed.
        diagnosis: *diagnosis
        input: {type: string, description: "Of a run on a test, if it is text of at most 16 MiB."}
        output: *maybe_text
        stderr: *maybe_text
        output_base64: &exact_bytes
          type: string
          description: >-
            The exact bytes of the field without "_base64", for a run without a problem. It is there only if
            they hold a NUL or are not UTF-8; the field itself has U+FFFD in those places.
        stderr_base64: *exact_bytes
        compile_output_base64: *exact_bytes
        expected: {type: [string, "null"], description: The reference's answer.}
        truncated: {type: boolean, description: "An output was cut at 64 KiB, as it is with a problem."}
        checked:
          type: boolean
          description: The output was compared. Otherwise AC means only that the run ended well.
        input_error: {type: [string, "null"], description: Why the input is not a valid one.}

    SearchResult:
      description: The document of `judge stress --json`. The verdict is null if nothing was found.
      type: object
      required: [problem, language, verdict]
      properties:
        problem: *text
        language: *text
        verdict: *maybe_verdict
        compile_output: *maybe_text
        message: *maybe_text
        judge_message: {type: string, description: "A checker's text for staff. Empty for a submitter."}
        hint: *hint
        found: *flag
        runs: *integer
        seed: *integer
        call: *text
        command: *text
        files: *files
        input: *maybe_text
        expected: *maybe_text
        actual: *maybe_text
        stderr: *maybe_text
        exit_code: *exit_code
        signal: *signal
        diagnosis: *diagnosis
        origin: {type: [string, "null"], description: Where the failing input came from.}
        assumed_input: {type: [string, "null"], description: "The description of the input as YAML, if it was only inferred."}
        beyond_samples: {type: [string, "null"], description: Where the failing input first has what no sample has.}
        discarded: {type: integer, description: Inputs of an inferred form on which the reference misbehaved.}
        minimal: {type: boolean, description: No single simplification of it still fails.}
        flaky: {type: boolean, description: It does not fail every time.}
        shrink_runs: *integer
        tried: {type: object, additionalProperties: *integer, description: Runs by kind of input.}
        exhausted: {type: boolean, description: The search ran out of inputs before its time.}
        every_input: {type: boolean, description: Every valid input was tried.}
        unconfirmed: {type: integer, description: Failures that a second run did not repeat.}
        interrupted: *flag
        checked:
          type: boolean
          description: False if nothing could tell a wrong answer on the inputs that were made.
        time_limit_ms: {type: [integer, "null"], description: Null if the program never ran.}
        slowest: &timed_run
          type: [object, "null"]
          required: [time_ms, input_bytes]
          properties: {time_ms: *integer, input_bytes: *integer}
        growth:
          description: Between two runs, CPU time goes as the input's bytes to this exponent.
          type: [object, "null"]
          required: [status, exponent, from, to]
          properties:
            status: {enum: [measured, too_quick, too_few_sizes, uneven]}
            exponent: {type: [number, "null"]}
            from: *timed_run
            to: *timed_run
        search_ms: *integer
        total_ms: *integer
        grids:
          description: The input's grids, for drawing as boards.
          type: array
          items:
            type: object
            required: [name, rows, blank, marked]
            properties:
              name: *text
              rows: {type: array, items: *texts}
              blank: {type: string, description: The plainest cell.}
              marked: {type: array, items: *text, description: "Cells such as a start or goal."}
