#include "sandbox/cell/bypass.h"

#include "sandbox/cell/channel.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

_Static_assert(sizeof(uintptr_t) == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the filter reads arguments as 64-bit little-endian words");

#define CHECK_LENGTH 10
#define LOAD_HALF(argument, half)                                                                  \
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS,                                                             \
             offsetof(struct seccomp_data, args[argument]) + (size_t)4 * (half))

static uintptr_t token;

uintptr_t bypass_token(void)
{
    return token;
}

/* Writes the instructions that allow a call with the token, and take `action` on any other. */
static void write_check(struct sock_filter *at, uint32_t action)
{
    uint32_t low = (uint32_t)token, high = (uint32_t)(token >> 32);
    const struct sock_filter check[CHECK_LENGTH] = {
        LOAD_HALF(5, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, low, 0, 2),
        LOAD_HALF(5, 1),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, high, 5, 0),
        LOAD_HALF(4, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, low, 0, 2),
        LOAD_HALF(4, 1),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, high, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, action),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    memcpy(at, check, sizeof check);
}

/* Adds the check to each return that does not allow the call, and gives the new length. Returns
 * that allow stay as they are, so the kernel can still tell which calls are always allowed, and
 * skip the filter for those. */
static size_t add_token_checks(struct sock_filter *code, size_t count)
{
    size_t total = count;
    for (size_t i = 0; i < count; i++) {
        if (code[i].code != (BPF_RET | BPF_K) || code[i].k == SECCOMP_RET_ALLOW)
            continue;
        write_check(code + total, code[i].k);
        code[i] = (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA, (uint32_t)(total - i - 1));
        total += CHECK_LENGTH;
    }
    return total;
}

int bypass_install_filter(const void *program, size_t size, bool notifies)
{
    MUST(getrandom(&token, sizeof token, 0), "draw random bits");
    struct sock_filter *code = malloc(size * (1 + CHECK_LENGTH));
    if (!code)
        die("allocate the system call filter");
    memcpy(code, program, size);
    struct sock_fprog filter = {(unsigned short)add_token_checks(code, size / sizeof *code), code};
    /* Before Linux 5.16 a filter also turned on a costly mitigation, unless told not to. */
    unsigned long flags =
        SECCOMP_FILTER_FLAG_SPEC_ALLOW | (notifies ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
    long listener = MUST(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter),
                         "install the system call filter");
    free(code);
    return notifies ? (int)listener : -1;
}
