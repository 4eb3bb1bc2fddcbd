/* From the encoding to literals, for messages. */
#include "base/text/text.h"
#include "input/call/write.h"

#include <sys/param.h>

/* About how many bytes one value gets, and all the arguments together. */
enum { VALUE_BYTES = 80, ARGUMENTS_BYTES = 160, MIN_BYTES = 16 };

struct call_display {
    struct bytes rest;
    struct buffer text;
    size_t full_at; /* the size of the text from which items are left out */
    bool shortened, broken;
};

static void show_item(struct call_display *display, const struct piece *piece, enum value_type type)
{
    struct buffer *out = &display->text;
    if (piece->kind == PIECE_VALUE && type == VALUE_DOUBLE) {
        write_double(piece->number, out);
        return;
    }
    char room[4];
    struct bytes text = write_spelling(piece, type, room);
    size_t most = MAX(display->full_at, out->size + 2 * (size_t)MIN_BYTES) - out->size;
    size_t size = MIN(text.size, most);
    while (size > 0 && size < text.size && utf8_is_continuation(text.data[size]))
        size--;
    if (piece->kind == PIECE_VALUE && (type == VALUE_STRING || type == VALUE_CHAR))
        write_quoted((struct bytes){text.data, size}, out);
    else
        buffer_append(out, text.data, size);
    if (size < text.size) {
        buffer_puts(out, "...");
        display->shortened = true;
    }
}

/* How many of a tree's next `count` items come before the nulls at its end. */
static size_t count_without_last_nulls(struct bytes rest, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        enum piece_kind kind = decode_item(&rest, VALUE_TREE_NODE).kind;
        if (kind == PIECE_GARBLED)
            break;
        if (kind != PIECE_NULL)
            kept = i + 1;
    }
    return kept;
}

/* A value that is not `visible` is only stepped over. */
static void show_value(struct call_display *display, enum value_type type, int depth, bool visible)
{
    struct buffer *out = &display->text;
    struct piece piece =
        depth > 0 ? decode_count(&display->rest) : decode_item(&display->rest, type);
    display->broken |= piece.kind == PIECE_GARBLED || piece.kind == PIECE_ENDLESS;
    if (display->broken)
        return;
    if (depth == 0 || piece.kind == PIECE_FOREIGN) {
        if (visible)
            show_item(display, &piece, type);
        return;
    }
    size_t wanted = visible ? piece.count : 0, shown = 0;
    if (type == VALUE_TREE_NODE && depth == 1)
        wanted = count_without_last_nulls(display->rest, wanted);
    buffer_puts(out, visible ? "[" : "");
    for (size_t i = 0; i < piece.count && !display->broken; i++) {
        bool fits = i < wanted && (i == 0 || out->size < display->full_at);
        buffer_puts(out, fits && i > 0 ? "," : "");
        show_value(display, type, depth - 1, fits);
        shown += fits;
    }
    if (shown < wanted) {
        buffer_printf(out, ",... %zu more", wanted - shown);
        display->shortened = true;
    }
    buffer_puts(out, visible ? "]" : "");
}

static bool finish(struct call_display *display, struct buffer *out)
{
    text_escape(buffer_text(&display->text), display->text.size, false, out);
    buffer_free(&display->text);
    return display->shortened;
}

bool call_show_arguments(const struct signature *signature, const struct buffer *encoded,
                         struct buffer *out)
{
    struct call_display display = {{buffer_text(encoded), encoded->size}};
    buffer_printf(&display.text, "%s(", signature->name);
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const struct signature_value *value = signature_parameter(signature, i);
        size_t share = ARGUMENTS_BYTES / signature->parameter_count;
        buffer_puts(&display.text, i > 0 ? ", " : "");
        display.full_at = display.text.size + MIN(MAX(share, MIN_BYTES), VALUE_BYTES);
        show_value(&display, value->type, value_depth(value), true);
    }
    buffer_putc(&display.text, ')');
    return finish(&display, out);
}

bool call_show_result(const struct signature *signature, const struct buffer *encoded,
                      struct buffer *out)
{
    struct call_display display = {{buffer_text(encoded), encoded->size}, .full_at = VALUE_BYTES};
    show_value(&display, signature->result.type, value_depth(&signature->result), true);
    return finish(&display, out);
}
