/* A server takes one file. This makes that file of whatever the user names. */
#pragma once

#include "base/text/encoding.h"
#include "model/source.h"

/* Gives a file as it is, and a folder as a zip. If the decoder names an encoding, which the server
 * would not know of, all text is converted to UTF-8 first, also that within an archive. */
bool remote_upload_load(const char *path, struct decoder *decoder, struct source *upload,
                        struct error *err);
