/* The file that a bundle starts from: a JSON list of the problem's files and their hashes.
 *
 *     {"format": 1, "version": DIGEST, "machine": "x86_64", "problem": PATH, "solver": PATH,
 *      "testlib": PATH, "entries": [{"path": PATH, "hash": DIGEST, "executable": true}]}
 *
 * An entry without a hash is a folder, and comes before what it holds. Each PATH is where the file
 * lay on the machine that published it, and a copy has it under the same path below its root, so
 * that what the problem says of ../../testdata stays true. Paths are percent-encoded, since a
 * file's name need not be UTF-8. */
#pragma once

#include "base/formats/json.h"
#include "problem/problem.h"
#include "store/problems.h"

#define MANIFEST_FORMAT 1

struct manifest {
    struct arena arena;
    json_t *document;
    struct stored_file *files;
    size_t file_count;
};

/* Lists and hashes what the problem draws on. Leaves out paths that begin with `store_path`. */
bool manifest_make(struct manifest *manifest, const struct problem *problem,
                   const struct digest *version, const char *store_path, struct error *err);
void manifest_free(struct manifest *manifest);

/* The path at a key, or NULL if it is absent or could lead out of a root. The caller frees. */
char *manifest_path(const json_t *object, const char *key);
bool manifest_is_for_this_machine(const json_t *document); /* so that its solver can run here */
