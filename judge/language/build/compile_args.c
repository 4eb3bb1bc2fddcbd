#include "language/build/compile_args.h"

#include "base/text/text.h"
#include "language/toolchain/step.h"

#include <string.h>

bool compile_args_have_place(const struct bindings *bindings)
{
    AUTO_STRLIST struct strlist command = {0};
    bindings_get(bindings, "compile", &command);
    return strlist_contains(&command, STEP_ARGS_WORD);
}

static bool is_replaced(const struct setting *rule, const char *const *args)
{
    for (; args && *args; args++)
        for (const char *const *start = rule->words; *start; start++)
            if (text_starts_with(*args, *start))
                return true;
    return false;
}

void compile_args_replace(const struct recipe *recipe, const char *const *args,
                          struct bindings *bindings)
{
    const struct settings *rules = &recipe->replaced_by_args;
    for (size_t i = 0; i < rules->count; i++)
        if (is_replaced(&rules->items[i], args))
            bindings_set_list(bindings, rules->items[i].name, NULL);
}

bool compile_args_overrule(const struct recipe *recipe, const char *const *args,
                           const struct fallback *fallback)
{
    const struct settings *rules = &recipe->replaced_by_args, *changes = &fallback->settings;
    for (size_t i = 0; i < rules->count; i++)
        for (size_t k = 0; k < changes->count; k++)
            if (strcmp(rules->items[i].name, changes->items[k].name) == 0 &&
                is_replaced(&rules->items[i], args))
                return true;
    return false;
}
