#include "model/request.h"

uint64_t request_seed(const struct request *request)
{
    return request->search.has_seed ? request->search.seed : SEARCH_DEFAULT_SEED;
}

bool request_has_limits(const struct request *request)
{
    const struct request_limits *limits = &request->limits;
    return limits->time_ms || limits->wall_ms || limits->memory_bytes || limits->output_bytes ||
           limits->file_bytes || limits->threads;
}
