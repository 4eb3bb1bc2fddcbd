# Submissions, runs and searches.
paths:
  /api/v1/problems/{problem}/rejudge:
    parameters: [*problem]
    post:
      summary: Grade all its submissions again (admins)
      responses:
        "202": &queued_again {$ref: "#/components/responses/Rejudging"}
        default: *error

  /api/v1/submissions:
    post:
      summary: Submit a source, an executable, or a project as an archive
      parameters:
        - &key
          name: Idempotency-Key
          in: header
          description: >-
            Makes a retry safe. The same user's request with the same key gives the first one's id
            and adds nothing; a different request with that key is 409.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Program"
              properties:
                assignment:
                  type: string
                  description: >-
                    In a course, the assignment that it is for; 403 outside the caller's window.
                    Without it, it is for the one assignment with this problem that is taking the
                    caller's submissions: 400 if several are, and 403 if all have closed. A problem
                    that is in no assignment is for practice.
              unevaluatedProperties: false
      responses:
        "202": &accepted
          description: It is on disk, and will get exactly one result.
          headers:
            Location: {required: true, schema: {type: string}}
          content:
            application/json:
              schema:
                type: object
                required: [id, repeated]
                properties:
                  id: {type: integer}
                  repeated: {type: boolean, description: The idempotency key was known.}
                  assignment: {type: string, description: "The one it went to, unless repeated."}
                  days_late: {type: integer, description: Comes with "assignment".}
        "429": *busy
        "503": *busy
        "507": *busy
        default: *error
    get:
      summary: History, newest first; one's own, or for an admin everyone's
      parameters:
        - *problem_filter
        - {name: user, in: query, description: Only this user's., schema: {type: string}}
        - name: before
          in: query
          description: The "next" of the page before.
          schema: {type: integer, minimum: 1}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [submissions, next]
                properties:
                  submissions: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: {type: [integer, "null"], description: Null on the last page.}
        default: *error

  /api/v1/submissions/{id}:
    parameters:
      - &id
        name: id
        in: path
        required: true
        description: Someone else's is 404, except for an admin.
        schema: {type: integer}
    get:
      summary: A submission's status and result
      parameters:
        - &wait
          name: wait
          in: query
          description: Answer once it is done, or after this many seconds.
          schema: {type: integer, minimum: 0, maximum: 300, default: 0}
        - &until
          name: until
          in: query
          description: >-
            With "verdict", the wait also ends once there is a settled_verdict. With "diagnosis", it
            goes on for as long as the job is diagnosing.
          schema: {enum: [done, verdict, diagnosis], default: done}
      responses:
        "200":
          description: The result is null until it is done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [ahead, waiting_reason, result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/Result"}]}
        default: *error

  /api/v1/submissions/{id}/cancel:
    parameters: [*id]
    post:
      summary: Stop a submission at once
      description: >-
        409 if it is done. Only an admin may cancel a rejudge, which leaves the earlier result; for
        anyone else that is 409 too.
      responses:
        "200":
          description: It is cancelled, by this request or an earlier one.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/Result"}]}
        default: *error

  /api/v1/submissions/{id}/events:
    parameters: [*id]
    get:
      summary: A submission's progress, test by test
      responses:
        "200": &events {$ref: "#/components/responses/Events"}
        default: *error

  /api/v1/submissions/{id}/source:
    parameters: [*id]
    get:
      summary: What was submitted
      responses:
        "200":
          description: The file.
          content: {application/json: {schema: {$ref: "#/components/schemas/Source"}}}
        default: *error

  /api/v1/submissions/{id}/input:
    parameters: [*id]
    get:
      summary: The whole input of a failed test
      description: >-
        404 unless the submission's result shows the caller that test's input. 409 if the problem
        has changed since. 422 if a generator makes the input, which a run on that test then gives.
      parameters: [{name: test, in: query, required: true, description: Its name., schema: *text}]
      responses:
        "200":
          description: The input, as the program was given it.
          content: {application/octet-stream: {schema: *text}}
        default: *error

  /api/v1/submissions/{id}/rejudge:
    parameters: [*id]
    post:
      summary: Grade it again (admins)
      responses: {"202": *queued_again, default: *error}

  /api/v1/runs:
    post:
      summary: Run a program on one input, with or without a problem
      description: >-
        Where the problem offers "reference", the result also has the reference's answer. A run is
        queued like a submission and counts against the same limits. It is not in the history or
        the standings, and is kept for a day. Without a problem it is 403 unless /me gives
        "max_run_limits".
      parameters: [*key, *wait, *until]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Program"
                  oneOf: [{required: [input]}, {required: [test]}]
                  properties:
                    input: {type: string}
                    test:
                      type: string
                      description: The name of a test whose input to use. It takes full feedback.
                  unevaluatedProperties: false
                - $ref: "#/components/schemas/RunWithoutProblem"
      responses:
        "200":
          description: It was waited for, and is done. A wait that ends sooner gives 202.
          headers:
            Location: {required: true, schema: {type: string}}
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [ahead, waiting_reason, result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/RunResult"}]}
        "202": *accepted
        "429": *busy
        "503": *busy
        "507": *busy
        default: *error

  /api/v1/runs/{id}:
    parameters: [*id]
    get:
      summary: A run's status and result
      parameters: [*wait, *until]
      responses:
        "200":
          description: The result is null until it is done, or if the problem has since been closed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [ahead, waiting_reason, result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/RunResult"}]}
        default: *error

  /api/v1/runs/{id}/cancel:
    parameters: [*id]
    post:
      summary: Stop a run at once
      description: 409 if it is done.
      responses:
        "200":
          description: It is cancelled, by this request or an earlier one.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/RunResult"}]}
        default: *error

  /api/v1/runs/{id}/events:
    parameters: [*id]
    get:
      summary: A run's progress
      responses: {"200": *events, default: *error}

  /api/v1/searches:
    post:
      summary: Search for the smallest input on which a program fails
      description: >-
        403 unless the problem offers "search". It is queued and kept like a run.
      parameters: [*key]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Program"
              properties:
                seed: {type: integer, minimum: 0}
                budget_ms: {type: integer, minimum: 1, maximum: 30000, default: 10000}
              unevaluatedProperties: false
      responses: {"202": *accepted, "429": *busy, "503": *busy, "507": *busy, default: *error}

  /api/v1/searches/{id}:
    parameters: [*id]
    get:
      summary: A search's status and result
      parameters: [*wait]
      responses:
        "200":
          description: The result is null until it is done, or if the problem has since been closed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [ahead, waiting_reason, result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/SearchResult"}]}
        default: *error

  /api/v1/searches/{id}/cancel:
    parameters: [*id]
    post:
      summary: Stop a search at once
      description: 409 if it is done.
      responses:
        "200":
          description: It is cancelled, by this request or an earlier one.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
                required: [result]
                properties:
                  result: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/SearchResult"}]}
        default: *error

  /api/v1/searches/{id}/events:
    parameters: [*id]
    get:
      summary: A search's progress
      responses: {"200": *events, default: *error}

components:
  responses:
    Events:
      description: >-
        Server-sent events, each with one line of JSON as x-events gives it. The stream starts from
        the beginning whenever it is opened, and ends after "done". If it ends sooner, open it
        again. A browser's EventSource cannot send a token: read the stream with fetch.
      content:
        text/event-stream:
          schema: {type: string}
          x-events:
            status:
              description: First, and whenever it changes.
              type: object
              required: [status, ahead, waiting_reason, settled_verdict]
              properties:
                status: &status {enum: [queued, running, done]}
                ahead: &ahead
                  type: [integer, "null"]
                  description: While it is queued, the jobs before it, counted up to 1,000.
                waiting_reason: &waiting_reason
                  type: [string, "null"]
                  description: While it is queued, why. Null if a worker is free to take it.
                settled_verdict: &settled_verdict
                  enum: [WA, TLE, MLE, OLE, RE, null]
                  description: >-
                    The verdict of a submission whose other tests still run for the score. Only JE
                    replaces it, unless grading starts over. Null before it is known, and whenever the
                    job is not running.
            test:
              description: Submissions only. Each test that ran, in order.
              $ref: "#/components/schemas/Test"
              required: [index, total]
            progress:
              description: Searches only.
              type: object
              required: [runs]
              properties:
                runs: *integer
                phase: {enum: [searching, shrinking, confirming]}
                elapsed_ms: *integer
                verdict: *maybe_verdict
                input_size: {type: [integer, "null"]}
            restart:
              description: The job starts over, so forget the tests so far.
              type: object
            done:
              description: What GET of the job now gives. Its result overrules earlier events.
              $ref: "#/components/schemas/Job"
              required: [result]

  schemas:
    Program:
      type: object
      required: [problem, filename]
      oneOf: [{required: [source]}, {required: [source_base64]}]
      properties:
        problem: {type: string, description: An id or alias.}
        filename:
          type: string
          maxLength: 255
          description: >-
            Its extension gives the language. A folder is sent as a zip or tar, in which the server
            finds the program as `judge run` does.
        source: *text
        source_base64: {type: string, description: For anything but UTF-8 text.}
        language: {type: string, description: Overrules the extension. A version as in cpp20 counts.}
        style: {enum: [function, stdio], description: Detected if it is left out.}

    RunWithoutProblem:
      type: object
      oneOf: [{required: [source]}, {required: [source_base64]}]
      anyOf: [{required: [filename]}, {required: [language]}]
      properties:
        filename: {type: string, maxLength: 255, description: By default main and an extension.}
        source: *text
        source_base64: {type: string, description: "For anything but UTF-8 text, such as a zip."}
        language: {type: string, description: Overrules the extension. A version as in cpp20 counts.}
        style: {enum: [stdio]}
        input: {type: string, default: ""}
        input_base64: {type: string, description: In place of "input".}
        args: {type: array, items: *text, maxItems: 1000, description: For the program.}
        compile_args:
          type: array
          items: *text
          maxItems: 1000
          description: For the compiler, after its usual ones. 400 if the language has none.
        files:
          type: object
          additionalProperties: *text
          description: >-
            The text of each file, by its relative path. They are put in the working folder, and
            beside the source for the compiler. There may be 200, with those of "files_base64".
        files_base64: {type: object, additionalProperties: *text}
        stderr_to_stdout: {type: boolean, default: false}
        limits: {$ref: "#/components/schemas/RunLimits"}
      additionalProperties: false

    RunLimits:
      description: No language gets an allowance on top of these.
      type: object
      properties:
        time_ms: {type: integer, minimum: 1, default: 5000, description: CPU time.}
        wall_ms: {type: integer, minimum: 1, description: "By default twice time_ms, plus 1000."}
        memory_kib: {type: integer, minimum: 1, default: 262144}
        stack_kib: {type: integer, minimum: 256, description: By default all of the memory.}
        output_kib:
          {type: integer, minimum: 1, default: 1024, description: "Of stdout, and of stderr."}
        file_kib: {type: integer, minimum: 1, default: 16384, description: Of all written files.}
        threads: {type: integer, minimum: 1, default: 64, description: Processes count too.}
        processes:
          type: boolean
          default: false
          description: It may start processes. Scripts, Bash and R always may.
      additionalProperties: false

    Source:
      type: object
      required: [filename, language, style, source, source_base64]
      properties:
        filename: *text
        language: *text
        language_version:
          type: [string, "null"]
          description: The version that was named with the language, such as `20` for `cpp20`.
        style: *maybe_text
        source: {type: [string, "null"], description: As text; null for an executable or archive.}
        source_base64: {type: string, description: The exact bytes.}
        files:
          description: Those in an archive; null for any other upload.
          type: [array, "null"]
          items:
            type: object
            required: [name, size, text]
            properties:
              name: *text
              size: {type: integer, description: In bytes.}
              text:
                type: [string, "null"]
                description: Null if it is not text, or would take all the texts past 2 MiB.

    Job:
      description: >-
        A submission, run or search. The verdict, scores, time and memory are null except for a
        submission that is done. Under `feedback: verdict` a submission's time, memory,
        "finished_at" and "settled_verdict" are always null.
      type: object
      required: [id, kind, status, user, problem, language, filename, submitted_at, finished_at,
                 rejudged, problem_version, verdict, score, max_score, time_ms, memory_kib,
                 settled_verdict, cancellation, diagnosing]
      properties:
        id: *integer
        kind: {enum: [submission, run, search]}
        status: *status
        user: {type: string, description: Empty if it was made on an open server.}
        problem: {type: [string, "null"], description: Null for a run without one.}
        assignment: {type: [string, "null"], description: The one that it was submitted to.}
        language: *text
        filename: *text
        submitted_at: *time
        finished_at: *maybe_time
        rejudged: {type: integer, description: How many times.}
        problem_version: {type: [string, "null"], description: The version that judged it.}
        verdict: *maybe_verdict
        score: *maybe_number
        max_score: *maybe_number
        time_ms: &maybe_integer {type: [integer, "null"]}
        memory_kib: *maybe_integer
        settled_verdict: *settled_verdict
        cancellation:
          enum: [withdrawn, stopped, null]
          description: >-
            Set if it is done because it was cancelled. A withdrawn submission had not started, has
            the verdict CE and counts for nothing. A stopped one scores 0 and has the verdict that its
            tests had given, or else RE.
        diagnosing:
          type: boolean
          description: >-
            It is done, and its result may still gain a diagnosis, within a minute. Nothing else in
            it will change.
        ahead: *ahead
        waiting_reason: *waiting_reason
        result: {type: [object, "null"], additionalProperties: true}
        worker: {type: [string, "null"], description: In the admin's queue.}
        lease_until: *maybe_time
        attempt: {type: integer, description: In the admin's queue; how often it was claimed.}
