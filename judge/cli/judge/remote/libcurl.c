#include "cli/judge/remote/libcurl.h"

#include <dlfcn.h>

struct libcurl libcurl;

static bool report_missing(struct error *err)
{
    return error_set(err, FAULT_JUDGE, "this command needs libcurl (package libcurl4): %s",
                     dlerror());
}

bool libcurl_load(struct error *err)
{
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library)
        library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
    if (!library)
        return report_missing(err);
#define FIND(name)                                                                                 \
    libcurl.name = dlsym(library, "curl_" #name);                                                  \
    if (!libcurl.name)                                                                             \
        return report_missing(err);
    LIBCURL_FUNCTIONS(FIND)
    return true;
}
