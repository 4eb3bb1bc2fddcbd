# Problems and languages.
paths:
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
      - *problem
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

  /api/v1/problems/{problem}/language:
    parameters: [*problem]
    post:
      summary: Guess the language of a text, among those that the problem takes
      description: Nothing is stored. Only the first 64 KiB are read.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                source: *text
                filename: {type: string, description: "If it is given, it decides as in a submission."}
      responses:
        "200":
          description: The language's id. Null if it cannot be told, and for an archive or a notebook.
          content:
            application/json:
              schema: {type: object, required: [language], properties: {language: *maybe_text}}
        default: *error

  /api/v1/problems/{problem}/statement-file:
    parameters:
      - *problem
    get:
      summary: An image or PDF of a statement
      description: The statement's `html` and `pdf` hold these addresses. No other file is given.
      parameters:
        - {name: language, in: query, schema: *text, description: Of the statement.}
        - {name: name, in: query, required: true, schema: *text}
      responses:
        "200":
          description: The file, as an attachment.
          content:
            image/png: {}
            image/jpeg: {}
            image/gif: {}
            image/webp: {}
            image/svg+xml: {}
            application/pdf: {}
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

components:
  schemas:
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
        max_score: *maybe_number
        function_style: {type: boolean, description: A lone function may be submitted.}
        feedback:
          enum: [full, samples, verdict]
          description: >-
            With "samples", a secret test shows only its verdict, time and memory. In a course it is
            the level for the caller now, and with "verdict" no test is shown at all.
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
        by_language:
          description: By the id of each language that the problem takes.
          type: object
          additionalProperties:
            type: object
            required: [time_limit_ms, memory_limit_kib, declaration, starter]
            properties:
              time_limit_ms:
                type: [integer, "null"]
                description: With the language's allowance. Null if it is derived.
              memory_limit_kib: *integer
              declaration: {type: [string, "null"], description: The function's first line.}
              starter: {type: [string, "null"], description: A source that lacks only its body.}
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
            required: [language, title, markdown, html, pdf]
            properties:
              language: {type: string, examples: [en, ko]}
              title: *maybe_text
              markdown: *text
              pdf: &statement_pdf
                type: [string, "null"]
                description: Its address, relative to the server's.
              html: &statement_html
                type: string
                description: >-
                  Safe to insert into a page. It has no raw HTML, and links only to http, https,
                  mailto and the statement's files. Formulas are left as TeX inside x-equation elements.
        other_statements:
          description: Those in TeX or PDF, for the languages that have none in Markdown.
          type: array
          items:
            type: object
            required: [language, title, html, pdf]
            properties:
              {language: *text, title: *maybe_text, pdf: *statement_pdf, html: *statement_html}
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
              call:
                type: [string, "null"]
                description: The input as a call of the problem's function, if that is short.
              returns: {type: [string, "null"], description: "The answer as a value, likewise."}
              command: {type: [string, "null"], description: Null if there are no arguments.}
              files: *files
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
        highlight: {type: [string, "null"], description: CodeMirror's name for its text.}
        time_factor: {type: number, description: A limit becomes limit * factor + extra.}
        time_extra_ms: *integer
        memory_factor: {type: number}
        memory_extra_kib: *integer
