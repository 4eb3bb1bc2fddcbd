/* --encoding, which commands of both programs take. */
#pragma once

#include "base/text/encoding.h"
#include "cli/command/command.h"

// clang-format off
#define OPTION_ENCODING \
    {"encoding", 0, "NAME", "for text and names that are not UTF-8 (default: " ENCODING_DEFAULT ")"}
// clang-format on

/* Makes a decoder for OPTION_ENCODING. An unknown encoding is an error. */
bool cli_decoder(const struct args *args, struct decoder *decoder, struct error *err);
/* Prints the decoder's warning, if it has one. */
void cli_decoder_warn(const struct decoder *decoder);
