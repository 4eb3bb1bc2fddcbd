#include "model/submission.h"

#include <strings.h>

static const char *const style_names[] = {
    [PROGRAM_STYLE_STDIO] = "stdio",
    [PROGRAM_STYLE_FUNCTION] = "function",
};

const char *program_style_name(enum program_style style)
{
    return style_names[style];
}

bool program_style_parse(const char *name, enum program_style *style)
{
    *style = PROGRAM_STYLE_AUTO;
    if (!name)
        return true;
    for (size_t i = 0; i < COUNT_OF(style_names); i++) {
        if (style_names[i] && strcasecmp(name, style_names[i]) == 0) {
            *style = (enum program_style)i;
            return true;
        }
    }
    return false;
}
