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
