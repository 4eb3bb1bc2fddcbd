#include "sandbox/cell/identity.h"

#include "sandbox/cell/channel.h"
#include "sandbox/cell/util.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define INSIDE_ID 65534 /* what a program in namespaces sees: nobody */
#define BIT(capability) (UINT32_C(1) << (capability))

/* Ranges that neither login accounts nor systemd hand out. The first has an id for every possible
 * process; the second is for containers that have only 65,536 ids. */
static const struct id_range {
    uid_t first, count;
} id_ranges[] = {{0x70000000, 1 << 22}, {60600, 500}};

/* Every capability that the helper uses is among the first 32. */
static uint32_t capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2] = {0};
    MUST(syscall(SYS_capget, &header, sets), "read capabilities");
    return sets[0].permitted;
}

static void keep_capabilities(uint32_t kept, uint32_t inheritable)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2] = {
        {.effective = kept, .permitted = kept, .inheritable = inheritable}};
    MUST(syscall(SYS_capset, &header, sets), "drop capabilities");
}

static bool id_exists(const char *map_path, uid_t id)
{
    char map[4096];
    read_text(AT_FDCWD, map_path, map, sizeof map);
    if (!map[0])
        return true; /* a kernel without user namespaces */
    for (char *at = map;;) {
        unsigned long first = strtoul(at, &at, 10);
        (void)strtoul(at, &at, 10);
        unsigned long count = strtoul(at, &at, 10);
        if (!count)
            return false;
        if (id >= first && id - first < count)
            return true;
    }
}

uid_t identity_choose(enum confinement confinement)
{
    uint32_t needed = BIT(CAP_SETUID) | BIT(CAP_SETGID) | BIT(CAP_CHOWN);
    if (confinement == CONFINE_LANDLOCK) /* for become_reader, and to clean up after that id */
        needed |= BIT(CAP_SETPCAP) | BIT(CAP_DAC_OVERRIDE) | BIT(CAP_FOWNER) | BIT(CAP_KILL);
    if (confinement == CONFINE_NOTHING || geteuid() != 0 || (capabilities() & needed) != needed)
        return 0;
    for (size_t i = 0; i < COUNT_OF(id_ranges); i++) {
        uid_t id = id_ranges[i].first + (uid_t)getpid() % id_ranges[i].count;
        if (id_exists("/proc/self/uid_map", id) && id_exists("/proc/self/gid_map", id))
            return id;
    }
    return 0;
}

/* Root's helper must reach a toolchain in anyone's home while it builds the cell's root, so the
 * host's ordinary ids are mapped too. Id 0 has a line of its own, because a container may map it
 * separately from the rest, and one line cannot span two of the container's ranges. */
static bool map_ids(const char *path, uid_t own_id, uid_t judge_id)
{
    if (!own_id)
        return write_text(AT_FDCWD, path, TEXT("%d %u 1", INSIDE_ID, judge_id));
    return write_text(AT_FDCWD, path,
                      TEXT("0 0 1\n1 1 %u\n%d %u 1", id_ranges[1].first - 1, INSIDE_ID, own_id));
}

void identity_map(const struct cell *cell, pid_t helper)
{
    if (!cell->own_id && !write_text(AT_FDCWD, TEXT("/proc/%d/setgroups", helper), "deny"))
        die("set up a user namespace");
    if (!map_ids(TEXT("/proc/%d/uid_map", helper), cell->own_id, geteuid()) ||
        !map_ids(TEXT("/proc/%d/gid_map", helper), cell->own_id, getegid()))
        die("map ids in a user namespace");
}

static void change_id(uid_t id)
{
    MUST(prctl(PR_SET_KEEPCAPS, 1, 0, 0, 0), "keep capabilities");
    MUST(setgroups(0, NULL), "leave root's groups");
    MUST(setresgid(id, id, id), "take group id %u", id);
    MUST(setresuid(id, id, id), "take user id %u", id);
}

/* With no mounts of its own, the cell reaches root's cache and toolchains only through folders that
 * are closed to its id. So programs inherit a capability that overrides file modes, and Landlock
 * alone decides what they may open. */
static void become_reader(uid_t id)
{
    /* Docker grants only CAP_DAC_OVERRIDE, the wider of the two. */
    int capability =
        capabilities() & BIT(CAP_DAC_READ_SEARCH) ? CAP_DAC_READ_SEARCH : CAP_DAC_OVERRIDE;
    /* Without this, access(2) would ignore the capability. */
    MUST(prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0), "set secure bits");
    change_id(id);
    keep_capabilities(BIT(capability), BIT(capability));
    MUST(prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, capability, 0, 0), "pass on a capability");
}

void identity_assume(const struct cell *cell)
{
    if (cell->confinement == CONFINE_NAMESPACES) {
        if (cell->own_id)
            change_id(INSIDE_ID);
        /* To mount scratch space and to measure programs. An exec drops both. */
        keep_capabilities(BIT(CAP_SYS_ADMIN) | BIT(CAP_SYS_PTRACE), 0);
    } else if (cell->own_id) {
        become_reader(cell->own_id);
    } else if (cell->confinement == CONFINE_LANDLOCK) {
        keep_capabilities(0, 0);
    }
    MUST(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "forbid new privileges");
    MUST(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "shield the helper's memory");
}
