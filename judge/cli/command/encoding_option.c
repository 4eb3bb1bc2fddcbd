#include "cli/command/encoding_option.h"

#include "base/text/terminal.h"

bool cli_decoder(const struct args *args, struct decoder *decoder, struct error *err)
{
    *decoder = (struct decoder){.encoding = args_value(args, "encoding")};
    if (decoder->encoding && !encoding_check(decoder->encoding, err))
        return error_wrap(err, "--encoding");
    return true;
}

void cli_decoder_warn(const struct decoder *decoder)
{
    if (*decoder->warning)
        terminal_note("warning: %s", decoder->warning);
}
