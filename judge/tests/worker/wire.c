#include "tests/suite.h"

#include "worker/wire.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static struct worker_order through_a_socket(const struct worker_order *order, struct arena *arena)
{
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert(order_send(ends[0], order));
    close(ends[0]);
    struct worker_order got, none;
    ck_assert(order_receive(ends[1], arena, &got));
    ck_assert(!order_receive(ends[1], arena, &none));
    close(ends[1]);
    return got;
}

TEST(a_request_arrives_whole_and_borrows_nothing_from_the_sender)
{
    /* Every string that is sent lies in this one, which is then wiped. */
    char text[] = "kim\0sum\0c\0a.c\0run\0-v\0/data";
    struct source_file files[] = {{text + 10, text, 7}, {text + 14, text, 0, true}};
    struct worker_order order = {
        .request = {.kind = REQUEST_RUN,
                    .user = text,
                    .problem = text + 4,
                    .submission = {&(struct source){files, 2}, text + 8, text + 10},
                    .limits = {.time_ms = 150, .threads = 3},
                    .args = (const char *const[]){text + 18, text + 3, NULL},
                    .compile_args = (const char *const[]){text + 18, NULL},
                    .run = {.input = {text + 4, 5},
                            .whole_output = true,
                            .files = files,
                            .file_count = 2,
                            .build_script = text + 14}},
        .cores = 2,
        .hidden = (const char *const[]){text + 21, NULL},
        .undiagnosed = "{}",
    };
    AUTO_ARENA struct arena arena = {0};
    struct worker_order got = through_a_socket(&order, &arena);
    explicit_bzero(text, sizeof text);

    const struct request *request = &got.request;
    const struct source *source = request->submission.source;
    ck_assert_str_eq(request->user, "kim");
    ck_assert_str_eq(request->problem, "sum");
    ck_assert_str_eq(request->submission.language, "c");
    ck_assert_str_eq(request->submission.entry, "a.c");
    ck_assert_uint_eq(source->count, 2);
    ck_assert_mem_eq(source->files[0].data, "kim\0sum", 8);
    ck_assert_str_eq(source->files[1].name, "run");
    ck_assert(!source->files[0].executable && source->files[1].executable);
    ck_assert_str_eq(request->args[0], "-v");
    ck_assert_str_eq(request->args[1], "");
    ck_assert_ptr_null(request->args[2]);
    ck_assert_str_eq(request->compile_args[0], "-v");
    ck_assert_str_eq(request->run.files[1].name, "run");
    ck_assert_str_eq(request->run.build_script, "run");
    ck_assert_uint_eq(request->run.input.size, 5);
    ck_assert_mem_eq(request->run.input.data, "sum\0c", 5);
    ck_assert_int_eq(request->limits.time_ms, 150);
    ck_assert(request->run.whole_output && request->kind == REQUEST_RUN && got.cores == 2);
    ck_assert_str_eq(got.hidden[0], "/data");
    ck_assert_str_eq(got.undiagnosed, "{}");
}

TEST(what_is_absent_stays_absent)
{
    AUTO_ARENA struct arena arena = {0};
    struct worker_order order = {.request.submission.source = &(struct source){0}};
    struct worker_order got = through_a_socket(&order, &arena);
    ck_assert_ptr_null(got.request.problem);
    ck_assert_ptr_null(got.request.submission.language);
    ck_assert_ptr_null(got.request.args[0]);
}
