# Users, and how they sign in.
paths:
  /api/v1/me:
    get:
      summary: Who the caller is; 401 means that a token or a session is needed
      responses:
        "200":
          description: The caller.
          content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
        default: *error

  /api/v1/sign-in:
    post:
      summary: Open a session for a browser, by a token, a link, or a name and password
      description: A credential that is not valid gets 403. A session that the browser had is ended.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                token: *text
                link: {type: string, description: What follows sign-in/ in a link. It is used up.}
                name: *text
                password: *text
                stay: {type: boolean, description: Stay signed in for 30 days.}
              additionalProperties: false
      responses:
        "200":
          description: The session is in a cookie.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserName"}
        "429": *busy
        default: *error

  /api/v1/sign-in/link:
    post:
      summary: Whom a link would sign in, without using it up
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [link]
              properties:
                link: *text
              additionalProperties: false
      responses:
        "200":
          description: Its user.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserName"}
        default: *error

  /api/v1/sign-out:
    post:
      summary: End the caller's session
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                everywhere: {type: boolean, description: End all their sessions. Tokens stay valid.}
              additionalProperties: false
      responses:
        "200":
          description: It has ended.
          content:
            application/json:
              schema: {type: object, properties: {}}
        default: *error

  /api/v1/me/activity:
    post:
      summary: Say that someone is at the page, which puts off the session's expiry
      responses:
        "200":
          description: It is noted.
          content:
            application/json:
              schema: {type: object, properties: {}}
        default: *error

  /api/v1/me/password:
    get:
      summary: Whether the caller has a password
      responses:
        "200":
          description: Whether they have.
          content:
            application/json:
              schema: {type: object, required: [set], properties: {set: *flag}}
        default: *error
    post:
      summary: Set or change the caller's password, and end their other sessions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password]
              properties:
                password: {type: string, minLength: 8}
                current: {type: string, description: Needed if they have one.}
              additionalProperties: false
      responses:
        "200":
          description: It is set.
          content:
            application/json:
              schema: {type: object, properties: {}}
        "429": *busy
        default: *error

  /api/v1/problems/{problem}/draft:
    parameters: [*problem]
    get:
      summary: What the caller last had in the page's editor
      responses:
        "200":
          description: Each field is empty if nothing was saved.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Draft"}
        default: *error
    post:
      summary: Replace the caller's draft, of at most 256 KiB
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}
      responses:
        "200":
          description: It is saved.
          content:
            application/json:
              schema: {type: object, required: [revision], properties: {revision: *integer}}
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

  /api/v1/admin/links:
    post:
      summary: Issue a one-time sign-in link, adding the user if need be (admins; 403 on an open server)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: *text
                display_name: *text
                admin: *flag
                days: {type: integer, minimum: 1, maximum: 180, default: 7}
                reset_password:
                  type: boolean
                  description: Remove the password, sessions and earlier links of a user who exists.
              additionalProperties: false
      responses:
        "201":
          description: The link cannot be read again.
          content:
            application/json:
              schema: {type: object, required: [name, url], properties: {name: *text, url: *text}}
        default: *error

  /api/v1/admin/revocations:
    post:
      summary: Revoke all of a user's tokens, links and sessions, and their password (admins)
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
          description: How many tokens there were.
          content:
            application/json:
              schema: {type: object, required: [revoked], properties: {revoked: *integer}}
        default: *error

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    session:
      type: apiKey
      in: header
      name: Judge-User
      description: >-
        The cookie that /api/v1/sign-in sets, with the user's name, percent-encoded, in this header.
        A GET may leave the header out. If the session is another user's, the answer is 401.

  schemas:
    UserName:
      type: object
      required: [name, display_name]
      properties: {name: *text, display_name: *maybe_text}

    Draft:
      type: object
      properties:
        filename: *text
        language: *text
        source: *text
        state:
          type: string
          description: The rest of the page, in a form that only the page reads. At most 512 KiB.
        revision:
          type: integer
          description: >-
            How often it has been saved. A POST that gives another number than the server has is
            refused with 409, so that it overwrites nothing unseen.

    Me:
      type: object
      required: [name, display_name, admin, open, standings, max_body_bytes, server_version]
      properties:
        name: {type: string, description: Empty on an open server.}
        display_name: *maybe_text
        admin: *flag
        open: {type: boolean, description: The server has no users.}
        standings: {type: boolean, description: The caller may see them.}
        course: {type: [string, "null"], description: "Its title, if the server runs one."}
        max_body_bytes: *integer
        max_run_limits:
          description: >-
            The most that a run without a problem may ask for. Null if the caller may start none.
          anyOf: [{type: "null"}, {$ref: "#/components/schemas/RunLimits"}]
        unread_folders:
          type: array
          items: *text
          description: Folders of these names are never part of a program, and need not be sent.
        server_version: *text
