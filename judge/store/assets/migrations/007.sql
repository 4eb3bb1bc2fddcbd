-- What a request brings of its own, such as limits and arguments: JSON, see request_options.h.
-- NULL if it brings nothing, not even files.
ALTER TABLE requests ADD COLUMN options TEXT;

-- The files that a run finds in its working folder.
CREATE TABLE request_files (
    job BIGINT NOT NULL,
    name TEXT NOT NULL,
    executable BIGINT NOT NULL,
    data {blob} NOT NULL,
    PRIMARY KEY (job, name)
);

-- For a run without a problem, the size of its request and its result. Those past 64 KiB are
-- "large", and queries must state that bound as the index does.
ALTER TABLE jobs ADD COLUMN stored_bytes BIGINT;
CREATE INDEX large_runs_by_owner ON jobs (owner, id) WHERE stored_bytes > 65536;
