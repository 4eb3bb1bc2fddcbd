#include "cli/judge/remote/libcurl.h"

#include <dlfcn.h>

struct libcurl libcurl;

bool libcurl_load(struct error *err)
{
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library)
        library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
    bool complete = library;
#define FIND(name) complete = complete && (libcurl.name = dlsym(library, "curl_" #name));
    LIBCURL_FUNCTIONS(FIND)
    return complete || error_set(err, FAULT_JUDGE,
                                 "this command needs libcurl (package libcurl4): %s", dlerror());
}
