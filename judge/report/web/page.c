#include "report/web/page.h"

#include "base/asset.h"
#include "base/text/text.h"

#include <sodium.h>
#include <string.h>

/* With no "<" in it, the data cannot end the element that holds it. */
static int write_inert(const char *data, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '<')
            fputs("\\u003c", out);
        else
            fputc_unlocked(data[i], out);
    }
    return 0;
}

void page_write_json(FILE *out, const json_t *value)
{
    json_dump_callback(value, write_inert, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

static void write_script_hash(FILE *out, const struct asset *script)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    char text[sodium_base64_ENCODED_LEN(sizeof hash, sodium_base64_VARIANT_ORIGINAL)];
    crypto_hash_sha256(hash, (const unsigned char *)script->data, script->size);
    fputs(sodium_bin2base64(text, sizeof text, hash, sizeof hash, sodium_base64_VARIANT_ORIGINAL),
          out);
}

bool page_write(FILE *out, bool (*write_data)(void *context, struct error *err), void *context,
                struct error *err)
{
    const struct asset *script = asset_find("report/report.js");
    const char *text = asset_find("report/report.html")->data;
    for (const char *slot; (slot = strstr(text, "{{")); text = strstr(slot, "}}") + 2) {
        fwrite(text, 1, (size_t)(slot - text), out);
        if (text_starts_with(slot, "{{style}}"))
            fputs(asset_find("report/report.css")->data, out);
        else if (text_starts_with(slot, "{{script}}"))
            fputs(script->data, out);
        else if (text_starts_with(slot, "{{script-hash}}"))
            write_script_hash(out, script);
        else if (!write_data(context, err))
            return false;
    }
    fputs(text, out);
    return true;
}
