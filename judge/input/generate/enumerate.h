/* Every input of a description, from the simplest on. */
#pragma once

#include "input/spec/instance.h"

struct enumerator;

struct enumerator *enumerator_new(const struct input_spec *spec);
void enumerator_free(struct enumerator *enumerator); /* takes NULL */

/* The next input, never the same one twice. NULL once there are no more, or the search for the next
 * has gone on too long. */
struct instance *enumerator_next(struct enumerator *enumerator);
/* Whether every input that the description allows has been given. */
bool enumerator_is_complete(const struct enumerator *enumerator);
