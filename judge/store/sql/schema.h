/* The schema's versions. Version N is what the first N migrations make. */
#pragma once

#include "store/store.h"

/* The SQL of this release's migrations, NULL-ended. */
const char *const *schema_migrations(struct arena *arena);
/* Runs those that the store lacks, in one transaction. Refuses a store that has had more. */
enum store_status schema_upgrade(struct store *store, const char *const *migrations,
                                 struct error *err);
