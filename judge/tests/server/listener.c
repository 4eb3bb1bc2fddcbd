#include "server/http/listener.h"
#include "base/text/text.h"
#include "tests/suite.h"

static const struct {
    const char *authority;
    bool loopback;
} authorities[] = {
    {"localhost", true},
    {"LocalHost:8377", true},
    {"127.0.0.1:8377", true},
    {"127.9.9.9", true},
    {"[::1]", true},
    {"[::1]:80", true},
    {"", false},
    {"0.0.0.0:8377", false},
    {"[::]:8377", false},
    {"128.0.0.1", false},
    {"localhost.example.org", false},
    {"127.0.0.1.example.org", false},
    {"localhost:80@example.org", false},
    {"[::1].example.org", false},
    {"[::1", false},
};

TEST_EACH(knows_loopback, authorities)
{
    ck_assert_int_eq(authority_is_loopback(authorities[_i].authority), authorities[_i].loopback);
}

TEST(a_port_alone_is_on_loopback_and_zero_takes_a_free_one)
{
    struct error err;
    struct listener listener;
    ASSERT_OK(listener_bind("0", &listener, &err));
    ck_assert(listener.loopback);
    ck_assert(text_starts_with(listener.url, "http://127.0.0.1:"));
    ck_assert(!text_ends_with(listener.url, ":0"));
    close_fd(&listener.fd);
}
