/* Every input of a description, from the simplest on. */
#pragma once

#include "input/spec/instance.h"

struct enumerator;

struct enumerator *enumerator_new(const struct input_spec *spec);
void enumerator_free(struct enumerator *enumerator); /* takes NULL */

/* The next input, never the same twice. NULL once there is none, or the next is too hard to find.
 */
struct instance *enumerator_next(struct enumerator *enumerator);
/* Whether every input that the description allows has been given. */
bool enumerator_is_complete(const struct enumerator *enumerator);
