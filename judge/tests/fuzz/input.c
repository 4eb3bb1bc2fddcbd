/* Reads each input as a description and, after a line "---", a text for it. Whatever is generated,
 * enumerated or shrunk must be valid, and text of any form must survive the text reducer. */
#include "input/generate/enumerate.h"
#include "input/generate/generate.h"
#include "stress/shrink/reducer.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHRUNK_BYTES = 2000, CHANGES_PER_STRATEGY = 6, ENUMERATED = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_valid(const struct input_spec *spec, const struct buffer *text)
{
    struct error err;
    if (!input_validate(spec, text->data, text->size, &err))
        abort();
}

/* Samples each strategy, and takes its last change. `spec` is NULL for the text reducer. */
static void exercise(struct reducer *reducer, const struct input_spec *spec)
{
    for (size_t strategy = 0; reducer && strategy < reducer->strategy_count; strategy++) {
        size_t count = reducer->plan(reducer, strategy), stride = count / CHANGES_PER_STRATEGY + 1;
        for (size_t change = 0; change < count; change += stride) {
            AUTO_BUFFER struct buffer text = {0};
            if (!reducer->apply(reducer, change, &text))
                continue;
            if (spec)
                require_valid(spec, &text);
            if (change + stride >= count)
                reducer->adopt(reducer, &text);
        }
    }
    if (reducer)
        reducer->free(reducer);
}

/* Takes the instance over. */
static void check_instance(struct instance *instance)
{
    if (!instance)
        return;
    require_valid(instance->spec, &instance->text);
    if (instance->text.size <= MAX_SHRUNK_BYTES)
        exercise(described_reducer(instance->spec, &instance->text, 1, 0), instance->spec);
    instance_free(instance);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char separator[] = "\n---\n";
    const char *start = (const char *)data;
    const char *end = memmem(start, size, separator, strlen(separator));
    size_t yaml_size = end ? (size_t)(end - start) : size;
    AUTO_BUFFER struct buffer text = {0};
    if (end)
        buffer_append(&text, end + strlen(separator), size - yaml_size - strlen(separator));
    exercise(text_reducer(&text), NULL);

    AUTO_ARENA struct arena arena = {0};
    struct error err;
    const struct yaml_node *node = yaml_load_text(&arena, "input", start, yaml_size, &err);
    const struct input_spec *spec = node ? input_spec_parse(node, &arena, &err) : NULL;
    if (!spec)
        return 0;
    struct input_grid *grids;
    input_grids(spec, text.data, text.size, MAX_SHRUNK_BYTES, &arena, &grids);
    check_instance(instance_read(spec, text.data, text.size, &err));

    /* Where even the simplest input is large or missing, the rest would only be slow. */
    struct enumerator *enumerator = enumerator_new(spec);
    struct instance *first = enumerator_next(enumerator);
    bool is_quick = first && first->text.size <= MAX_SHRUNK_BYTES;
    check_instance(first);
    for (int i = 1; is_quick && i < ENUMERATED; i++)
        instance_free(enumerator_next(enumerator));
    enumerator_free(enumerator);
    for (enum input_style style = INPUT_SMALL; is_quick && style <= INPUT_GROWING; style++)
        check_instance(instance_generate(spec, (struct input_recipe){style, size, 10}));
    return 0;
}
