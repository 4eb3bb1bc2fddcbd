-- A released migration never changes: add the next number. Each statement ends a line with a
-- semicolon. Words in braces are spelled by the backend. Times are milliseconds since 1970.

CREATE TABLE users (
    name TEXT PRIMARY KEY,
    display_name TEXT,
    admin BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_owner ON tokens (owner);

-- The current version of each problem, and the languages of its own programs.
CREATE TABLE problems (
    id TEXT PRIMARY KEY,
    version TEXT NOT NULL,
    bundle TEXT NOT NULL
);

CREATE TABLE problem_languages (
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (problem, language)
);

-- Files by content hash. A bundle is the file that lists the other files of a problem.
CREATE TABLE files (
    hash TEXT PRIMARY KEY,
    size BIGINT, -- NULL until its last chunk is in
    used_at BIGINT NOT NULL
);

CREATE TABLE file_chunks (
    file TEXT NOT NULL,
    number BIGINT NOT NULL,
    data {blob} NOT NULL,
    PRIMARY KEY (file, number)
);

CREATE TABLE problem_files (
    problem TEXT NOT NULL,
    file TEXT NOT NULL,
    PRIMARY KEY (problem, file)
);

-- Kept narrow, for history and standings: sources and results have tables of their own.
CREATE TABLE jobs (
    id {serial},
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    filename TEXT NOT NULL,
    submitted_at BIGINT NOT NULL,
    rounds BIGINT NOT NULL DEFAULT 0, -- results so far, of which the rest sums up the last
    finished_at BIGINT,
    problem_version TEXT,
    verdict TEXT,
    accepted BIGINT,
    score DOUBLE PRECISION,
    max_score DOUBLE PRECISION,
    time_ms BIGINT,
    memory_kib BIGINT
);
CREATE INDEX jobs_by_kind ON jobs (kind, id);
CREATE INDEX jobs_by_owner ON jobs (owner, kind, id);
CREATE INDEX jobs_by_problem ON jobs (problem, id) WHERE kind = 'grade';
CREATE INDEX jobs_by_owner_and_problem ON jobs (owner, problem, id) WHERE kind = 'grade';
CREATE INDEX jobs_by_merit ON jobs (owner, problem, score DESC, accepted DESC, id)
    WHERE kind = 'grade' AND rounds > 0;

CREATE TABLE requests (
    job BIGINT PRIMARY KEY,
    style TEXT,
    with_reference BIGINT NOT NULL,
    seed BIGINT,
    budget_ms BIGINT NOT NULL,
    input {blob} NOT NULL,
    source {blob} NOT NULL
);

CREATE TABLE idempotency_keys (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    job BIGINT NOT NULL UNIQUE,
    PRIMARY KEY (owner, name)
);

-- A job has a row here for as long as it is owed a result.
CREATE TABLE queue (
    job BIGINT PRIMARY KEY,
    lane TEXT, -- its owner, or NULL for a rejudge
    turn BIGINT NOT NULL,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    queued_at BIGINT NOT NULL,
    attempt BIGINT NOT NULL DEFAULT 0,
    crashes BIGINT NOT NULL DEFAULT 0,
    losses BIGINT NOT NULL DEFAULT 0,
    worker BIGINT, -- these three are NULL while it waits
    fence BIGINT,
    lease_until BIGINT
);
CREATE INDEX queue_waiting ON queue (turn, job) WHERE worker IS NULL;
CREATE INDEX queue_running ON queue (turn) WHERE worker IS NOT NULL;
CREATE INDEX queue_by_lane ON queue (lane, turn);

CREATE TABLE progress (
    job BIGINT NOT NULL,
    fence BIGINT NOT NULL,
    number BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (job, fence, number)
);

-- Round 1 is the first result, and each rejudge adds one.
CREATE TABLE results (
    job BIGINT NOT NULL,
    round BIGINT NOT NULL,
    worker TEXT NOT NULL,
    problem_version TEXT NOT NULL,
    finished_at BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (job, round)
);

-- Who submitted to what: the cells of the standings.
CREATE TABLE entries (
    owner TEXT NOT NULL,
    problem TEXT NOT NULL,
    submissions BIGINT NOT NULL,
    PRIMARY KEY (owner, problem)
);

-- Spread over shards, so that workers do not wait for one row.
CREATE TABLE tallies (
    verdict TEXT NOT NULL,
    shard BIGINT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (verdict, shard)
);

CREATE TABLE workers (
    id {serial},
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    languages TEXT NOT NULL, -- with a space before and after each
    slots BIGINT NOT NULL,
    started_at BIGINT NOT NULL
);
