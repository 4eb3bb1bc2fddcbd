-- The output that a run must give; NULL if it is not checked.
ALTER TABLE requests ADD COLUMN expected {blob};

-- What a run that came through Judge0's API has beside its job.
CREATE TABLE judge0_submissions (
    job BIGINT PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    language_id BIGINT NOT NULL,
    settings TEXT NOT NULL, -- JSON: its limits and options, in Judge0's terms
    archive {blob} NOT NULL, -- additional_files as it was sent
    callback_url TEXT,
    callback_due BIGINT, -- the earliest time of the next try; NULL if none is owed
    callback_tries BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX judge0_by_owner ON judge0_submissions (owner, job);
CREATE INDEX judge0_callbacks ON judge0_submissions (callback_due) WHERE callback_due IS NOT NULL;
