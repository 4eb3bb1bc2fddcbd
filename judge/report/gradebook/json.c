/* The document of `judge batch`, written an item a line so that it is never whole in memory. */
#include "report/gradebook/formats.h"

static void write_item(FILE *out, size_t index, json_t *item)
{
    fputs(index ? ",\n" : "\n", out);
    json_dumpf(item, out, 0);
    json_decref(item);
}

static json_t *entry_json(const struct sheet *sheet, const struct sheet_entry *entry,
                          struct error *err)
{
    json_t *result = sheet_document(sheet, entry, err);
    if (!result)
        return NULL;
    json_t *item =
        json_pack("{s:o, s:o, s:o, s:b, s:o}", "submitter",
                  json_text(sheet->rows[entry->row].submitter), "path", json_text(entry->paths[0]),
                  "companions", json_strings(entry->paths + 1), "cached", entry->cached,
                  "identical", entry->twins ? json_integer((json_int_t)entry->twins) : json_null());
    json_object_update_new(item, result);
    return item;
}

json_t *sheet_twins_json(const struct sheet *sheet, const struct sheet_twins *twins)
{
    json_t *submitters = json_array();
    for (size_t i = 0; i < twins->count; i++)
        json_array_append_new(submitters, json_text(sheet->rows[twins->entries[i]->row].submitter));
    return json_pack("{s:I, s:o, s:o}", "id", (json_int_t)twins->entries[0]->twins, "problem",
                     json_text(sheet->columns[twins->entries[0]->problem].problem->id),
                     "submitters", submitters);
}

json_t *sheet_skipped_json(const struct sheet_skipped *skipped)
{
    return json_pack("{s:o, s:o}", "path", json_text(skipped->path), "reason",
                     json_text(skipped->reason));
}

bool sheet_write_json(FILE *out, const struct sheet *sheet, struct error *err)
{
    fputs("{\"submissions\": [", out);
    for (size_t i = 0; i < sheet->entry_count; i++) {
        json_t *item = entry_json(sheet, &sheet->entries[i], err);
        if (!item)
            return false;
        write_item(out, i, item);
    }
    fputs("],\n\"skipped\": [", out);
    for (size_t i = 0; i < sheet->skipped_count; i++)
        write_item(out, i, sheet_skipped_json(&sheet->skipped[i]));
    fputs("],\n\"identical\": [", out);
    for (size_t i = 0; i < sheet->twins_count; i++)
        write_item(out, i, sheet_twins_json(sheet, &sheet->twins[i]));
    fputs("],\n\"submitters\": [", out);
    for (size_t i = 0; i < sheet->row_count; i++)
        write_item(out, i,
                   json_pack("{s:o, s:o}", "submitter", json_text(sheet->rows[i].submitter),
                             "total", json_score(sheet->rows[i].total)));
    fputs("]}\n", out);
    return true;
}
