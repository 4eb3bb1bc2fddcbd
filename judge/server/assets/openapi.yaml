# Served as JSON at /api/v1/openapi.json. The end-to-end tests check every reply against it.
openapi: "3.1.0"
info:
  title: judged
  version: "1"
  description: >-
    Submit programs, follow their grading and read the results. A server with no users is open to
    its own machine and needs no token. Every error is {"error"} with a fitting status; one with
    Retry-After may be tried again. Later releases may add fields and events, and rename none.
security: [{token: []}, {}]

paths:
  /healthz:
    get:
      summary: Whether the server can reach its store and takes submissions
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {const: ok}}}
        default: &error {$ref: "#/components/responses/Error"}

  /metrics:
    get:
      summary: Figures for Prometheus
      responses:
        "200":
          description: The text exposition format.
          content: {text/plain: {schema: {type: string}}}
        default: *error

  /api/v1/openapi.json:
    get:
      summary: This description
      security: []
      responses:
        "200":
          description: An OpenAPI document.
          content: {application/json: {schema: {type: object, additionalProperties: true}}}
        default: *error

  /api/v1/me:
    get:
      summary: Who the caller is; 401 means that a token is needed
      responses:
        "200":
          description: The caller.
          content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
        default: *error

  /api/v1/problems:
    get:
      summary: The problems
      responses:
        "200":
          description: Without statements or samples.
          content:
            application/json:
              schema:
                type: object
                required: [problems]
                properties:
                  problems: {type: array, items: {$ref: "#/components/schemas/Problem"}}
        default: *error

  /api/v1/problems/{problem}:
    parameters:
      - &problem
        name: problem
        in: path
        required: true
        description: An id or alias, in any letter case.
        schema: {type: string}
    get:
      summary: A problem with its statements and samples
      responses:
        "200":
          description: The problem.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Problem"
                required: [comparison, statements, samples]
        default: *error

  /api/v1/problems/{problem}/rejudge:
    parameters: [*problem]
    post:
      summary: Grade all its submissions again (admins)
      responses:
        "202": &queued_again
          description: They are queued, for the problem's current version.
          content:
            application/json:
              schema: {type: object, required: [queued], properties: {queued: {type: integer}}}
        default: *error

  /api/v1/languages:
    get:
      summary: The languages
      responses:
        "200":
          description: All that the server knows.
          content:
            application/json:
              schema:
                type: object
                required: [languages]
                properties:
                  languages: {type: array, items: {$ref: "#/components/schemas/Language"}}
        default: *error

  /api/v1/standings:
    get:
      summary: Each user's best score per problem; 403 where they are hidden
      parameters:
        - &problem_filter
          name: problem
          in: query
          description: Only this problem.
          schema: {type: string}
      responses:
        "200":
          description: By score, then problems solved, then who got there first.
          content:
            application/json:
              schema:
                type: object
                required: [standings]
                properties:
                  standings: {type: array, items: {$ref: "#/components/schemas/Standing"}}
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
            schema: {$ref: "#/components/schemas/Program", unevaluatedProperties: false}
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
        "429": &busy {$ref: "#/components/responses/Busy"}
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

  /api/v1/submissions/{id}/rejudge:
    parameters: [*id]
    post:
      summary: Grade it again (admins)
      responses: {"202": *queued_again, default: *error}

  /api/v1/runs:
    post:
      summary: Run a program on one's own input
      description: >-
        Where the problem offers "reference", the result also has the reference's answer. A run is
        queued like a submission and counts against the same limits. It is not in the history or
        the standings, and is kept for a day.
      parameters: [*key]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Program"
              required: [input]
              properties: {input: {type: string}}
              unevaluatedProperties: false
      responses: &queueing
        {"202": *accepted, "429": *busy, "503": *busy, "507": *busy, default: *error}

  /api/v1/runs/{id}:
    parameters: [*id]
    get:
      summary: A run's status and result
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
      responses: *queueing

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

  /api/v1/searches/{id}/events:
    parameters: [*id]
    get:
      summary: A search's progress
      responses: {"200": *events, default: *error}

  /api/v1/admin/grades.csv:
    get:
      summary: The gradebook (admins)
      parameters: [*problem_filter]
      responses:
        "200":
          description: What `judged export` writes.
          content: {text/csv: {schema: {type: string}}}
        default: *error

  /api/v1/admin/problems:
    get:
      summary: How each problem loaded (admins)
      responses:
        "200":
          description: With both a version and an error, the last good version is being served.
          content:
            application/json:
              schema:
                type: object
                required: [problems]
                properties:
                  problems:
                    type: array
                    items:
                      type: object
                      required: [id, path, version, error]
                      properties:
                        id: &text {type: string}
                        path: *text
                        version: &maybe_text {type: [string, "null"]}
                        error: *maybe_text
        default: *error

  /api/v1/admin/workers:
    get:
      summary: The daemons that grade (admins)
      responses:
        "200":
          description: One that is not connected is gone, but still holds a lease.
          content:
            application/json:
              schema:
                type: object
                required: [workers]
                properties:
                  workers:
                    type: array
                    items:
                      type: object
                      required: [name, version, languages, slots, running, started_at, connected]
                      properties:
                        name: *text
                        version: *text
                        languages: &texts {type: array, items: *text}
                        slots: &integer {type: integer}
                        running: *integer
                        started_at: &time {type: string, format: date-time}
                        connected: &flag {type: boolean}
        default: *error

  /api/v1/admin/queue:
    get:
      summary: The running jobs, then the waiting in their order (admins)
      responses:
        "200":
          description: At most 1,000.
          content:
            application/json:
              schema:
                type: object
                required: [queue]
                properties:
                  queue:
                    type: array
                    items:
                      $ref: "#/components/schemas/Job"
                      required: [worker, lease_until, attempt, waiting_reason]
        default: *error

  /api/v1/admin/users:
    get:
      summary: The users (admins)
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                type: object
                required: [users]
                properties:
                  users:
                    type: array
                    items:
                      type: object
                      required: [name, display_name, admin, tokens, created_at]
                      properties:
                        name: *text
                        display_name: *maybe_text
                        admin: *flag
                        tokens: {type: integer, description: How many are valid.}
                        created_at: *time
        default: *error

  /api/v1/admin/tokens:
    post:
      summary: Issue a token, adding the user if need be (admins; 403 on an open server)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: *text, display_name: *text, admin: *flag}
              additionalProperties: false
      responses:
        "201":
          description: The token cannot be read again.
          content:
            application/json:
              schema:
                {type: object, required: [name, token], properties: {name: *text, token: *text}}
        default: *error

  /api/v1/admin/revocations:
    post:
      summary: Revoke all of a user's tokens (admins)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: *text}
              additionalProperties: false
      responses:
        "200":
          description: How many there were.
          content:
            application/json:
              schema: {type: object, required: [revoked], properties: {revoked: *integer}}
        default: *error

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  responses:
    Error:
      description: >-
        400 a malformed request, 401 no valid token, 403 not allowed, 404 unknown, 409 an
        idempotency key used for another request, 413 too large, 429 the user's limit, 500 the
        server's fault, 503 not available now.
      content: &error_content
        application/json:
          schema: {type: object, required: [error], properties: {error: *text}}
    Busy:
      description: >-
        429 the user's limit, 503 a full queue, a stopping server or no database, 507 a full disk.
      headers:
        Retry-After: {required: true, description: Seconds., schema: {type: integer}}
      content: *error_content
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
              required: [status, ahead, waiting_reason]
              properties:
                status: &status {enum: [queued, running, done]}
                ahead: &ahead
                  type: [integer, "null"]
                  description: While it is queued, the jobs before it, counted up to 1,000.
                waiting_reason: &waiting_reason
                  type: [string, "null"]
                  description: A sentence, if no connected worker can take it.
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
                verdict: &maybe_verdict {enum: [AC, WA, TLE, MLE, OLE, RE, CE, JE, null]}
                input_size: {type: [integer, "null"]}
            restart:
              description: The job starts over, so forget the tests so far.
              type: object
            done:
              description: What GET of the job now gives. Its result overrules earlier events.
              $ref: "#/components/schemas/Job"
              required: [result]

  schemas:
    Me:
      type: object
      required: [name, display_name, admin, open, standings, max_body_bytes, server_version]
      properties:
        name: {type: string, description: Empty on an open server.}
        display_name: *maybe_text
        admin: *flag
        open: {type: boolean, description: The server has no users.}
        standings: {type: boolean, description: The caller may see them.}
        max_body_bytes: *integer
        unread_folders:
          type: array
          items: *text
          description: Folders of these names are never part of a program, and need not be sent.
        server_version: *text

    Problem:
      type: object
      required: [id, title, titles, aliases, version, time_limit_ms, memory_limit_kib, test_count,
                 feedback, languages, function_style, offers]
      properties:
        id: *text
        title: *text
        titles: {type: object, additionalProperties: *text, description: By language.}
        aliases: *texts
        format: *text
        version: {type: string, description: A hash of all that can change a result.}
        time_limit_ms: {type: [integer, "null"], description: Null if it is derived.}
        memory_limit_kib: *integer
        output_limit_kib: *integer
        test_count: *integer
        interactive: *flag
        scored: *flag
        max_score: &maybe_number {type: [number, "null"]}
        function_style: {type: boolean, description: A lone function may be submitted.}
        feedback:
          enum: [full, samples]
          description: With "samples", a secret test shows only its verdict, time and memory.
        languages: {type: [array, "null"], items: *text, description: Null for all.}
        offers:
          type: object
          required: [run, reference, search]
          properties:
            run: *flag
            reference: {type: boolean, description: A run shows the reference's answer.}
            search: *flag
        encoding: {type: [string, "null"], description: Of text that is not Unicode. Null is CP949.}
        comparison: {type: string, description: How outputs are compared.}
        input_file: {type: [string, "null"], description: The program reads this file, not stdin.}
        output_file: {type: [string, "null"], description: The program writes this file.}
        signature: {type: [string, "null"], description: Of the function to write.}
        groups:
          description: Those that score, in order.
          type: array
          items:
            type: object
            required: [name, points, test_count, requires]
            properties: {name: *text, points: *maybe_number, test_count: *integer, requires: *texts}
        statements:
          description: Those that are written in Markdown.
          type: array
          items:
            type: object
            required: [language, title, markdown, html]
            properties:
              language: {type: string, examples: [en, ko]}
              title: *maybe_text
              markdown: *text
              html:
                type: string
                description: >-
                  Safe to insert into a page. It has no raw HTML, and links only to http, https and
                  mailto. TeX is left as text inside x-equation elements.
        samples:
          type: array
          items:
            type: object
            required: [name, input, answer, truncated]
            properties:
              name: *text
              input: *maybe_text
              answer:
                type: [string, "null"]
                description: Null if only the reference gives it, or the output is ignored.
              command: {type: [string, "null"], description: Null if there are no arguments.}
              files: &files
                description: Those put in the working folder.
                type: array
                items: &file
                  type: object
                  required: [name, text]
                  properties: {name: *text, text: *maybe_text}
              expect_files: {type: array, items: *file, description: Those it must leave.}
              exit_code: {type: integer, description: With which it must exit.}
              output_ignored: *flag
              truncated: {type: boolean, description: A text was cut at 64 KiB.}

    Language:
      type: object
      required: [id, name, extensions, available]
      properties:
        id: *text
        name: *text
        extensions: {type: array, items: *text, examples: [[.cpp, .cc]]}
        available: {type: boolean, description: A connected worker has it.}
        time_factor: {type: number, description: A limit becomes limit * factor + extra.}
        time_extra_ms: *integer
        memory_factor: {type: number}
        memory_extra_kib: *integer

    Standing:
      type: object
      required: [rank, user, display_name, score, solved, problems]
      properties:
        rank: {type: integer, description: Shared by those who tie.}
        user: *text
        display_name: *maybe_text
        score: *maybe_number
        solved: *integer
        problems:
          description: By id, those that the user submitted to.
          type: object
          additionalProperties:
            type: object
            required: [submissions, verdict, score, max_score, submitted_at, best]
            properties:
              submissions: *integer
              judge_errors:
                type: integer
                description: The submissions on which the judge failed on any test.
              verdict: *maybe_verdict
              score:
                type: [number, "null"]
                description: >-
                  Null if the judge failed on any test, which makes the verdict JE, and for a
                  rejected submission where a lower score is better.
              max_score: *maybe_number
              points:
                type: [number, "null"]
                description: >-
                  What it adds to the user's score. Null if the judge failed or there is no result.
              submitted_at: &maybe_time {type: [string, "null"], format: date-time}
              best:
                type: [integer, "null"]
                description: The best submission's id, if the caller may open it.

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
        language: {type: string, description: Overrules the extension.}
        style: {enum: [function, stdio], description: Detected if it is left out.}

    Source:
      type: object
      required: [filename, language, style, source, source_base64]
      properties:
        filename: *text
        language: *text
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
        submission that is done.
      type: object
      required: [id, kind, status, user, problem, language, filename, submitted_at, finished_at,
                 rejudged, problem_version, verdict, score, max_score, time_ms, memory_kib]
      properties:
        id: *integer
        kind: {enum: [submission, run, search]}
        status: *status
        user: {type: string, description: Empty if it was made on an open server.}
        problem: *text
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
        ahead: *ahead
        waiting_reason: *waiting_reason
        result: {type: [object, "null"], additionalProperties: true}
        worker: {type: [string, "null"], description: In the admin's queue.}
        lease_until: *maybe_time
        attempt: {type: integer, description: In the admin's queue; how often it was claimed.}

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
        time_ms: *integer
        memory_kib: *integer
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
        exit_code: &exit_code
          type: [integer, "null"]
          description: >-
            Null unless the program exited by itself, and for a secret test. Results stored by
            0.1.0 lack this field and `signal`.
        signal: &signal
          type: [integer, "null"]
          description: >-
            The number of the signal that killed the program. Null if none did, if the judge
            stopped it, and for a secret test.
        score: *maybe_number
        score_share: *maybe_number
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
      type: object
      required: [problem, language, verdict, compile_output, message]
      properties:
        problem: *text
        language: *text
        verdict: *verdict
        compile_output: *maybe_text
        message: *maybe_text
        hint: *hint
        time_ms: *integer
        wall_ms: *integer
        memory_kib: *integer
        exit_code: *exit_code
        signal: *signal
        output: *maybe_text
        stderr: *maybe_text
        expected: {type: [string, "null"], description: The reference's answer.}
        truncated: {type: boolean, description: An output was cut at 64 KiB.}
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
        hint: *hint
        found: *flag
        runs: *integer
        seed: *integer
        command: *text
        files: *files
        input: *maybe_text
        expected: *maybe_text
        actual: *maybe_text
        stderr: *maybe_text
        exit_code: *exit_code
        signal: *signal
        origin: {type: [string, "null"], description: Where the failing input came from.}
        minimal: {type: boolean, description: No single simplification of it still fails.}
        flaky: {type: boolean, description: It does not fail every time.}
        shrink_runs: *integer
        tried: {type: object, additionalProperties: *integer, description: Runs by kind of input.}
        exhausted: {type: boolean, description: The search ran out of inputs before its time.}
        every_input: {type: boolean, description: Every valid input was tried.}
        unconfirmed: {type: integer, description: Failures that a second run did not repeat.}
        interrupted: *flag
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
