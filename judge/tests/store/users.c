#include "store/accounts/users.h"

#include "tests/store/fixture.h"

#include <string.h>

static struct error err;
static struct user user;

static const char *issue(struct fixture *f, struct token_grant grant)
{
    ASSERT_STORED(store_issue_tokens(f->store, &grant, 1, &f->arena, &err));
    return grant.token;
}

static enum store_status sign_in(struct fixture *f, const char *token)
{
    return store_authenticate(f->store, token, &f->arena, &user, &err);
}

static bool has_users(struct fixture *f)
{
    bool any;
    ASSERT_STORED(store_has_users(f->store, &any, &err));
    return any;
}

STORE_TEST(a_token_names_its_user_and_is_not_stored)
{
    const char *first = issue(f, (struct token_grant){"20260001", "김철수", .admin = true});
    const char *second = issue(f, (struct token_grant){"20260001"});
    ck_assert_str_ne(first, second);
    ASSERT_STORED(sign_in(f, first));
    ASSERT_STORED(sign_in(f, second));
    ck_assert_str_eq(user.name, "20260001");
    ck_assert_str_eq(user.display_name, "김철수");
    ck_assert(user.admin);

    ASSERT_STATUS(sign_in(f, ""), STORE_NOT_FOUND);
    ASSERT_STATUS(sign_in(f, "\xff' OR 1=1"), STORE_NOT_FOUND);
    ASSERT_STATUS(sign_in(f, digest_of(first, strlen(first)).hex), STORE_NOT_FOUND);
    const char *search =
        arena_printf(&f->arena, "SELECT count(*) FROM tokens WHERE hash LIKE '%%%s%%'",
                     first + strlen(first) - 16);
    ck_assert_int_eq(run_sql(f->store, search), 0);
}

STORE_TEST(revoking_ends_tokens_and_leaves_the_server_closed)
{
    ck_assert(!has_users(f));
    const char *lost = issue(f, (struct token_grant){"kim", .admin = true});
    const char *kept = issue(f, (struct token_grant){"kim"});
    ASSERT_STORED(store_revoke_token(f->store, lost, &err));
    ASSERT_STATUS(store_revoke_token(f->store, lost, &err), STORE_NOT_FOUND);
    ASSERT_STATUS(sign_in(f, lost), STORE_NOT_FOUND);

    int64_t revoked;
    ASSERT_STATUS(store_revoke_users(f->store, NAMES("kim", "typo"), &revoked, &err),
                  STORE_NOT_FOUND);
    ASSERT_CONTAINS(err.message, "typo");
    ASSERT_STORED(sign_in(f, kept));

    ASSERT_STORED(store_revoke_users(f->store, NAMES("kim"), &revoked, &err));
    ck_assert_int_eq(revoked, 1);
    ASSERT_STATUS(sign_in(f, kept), STORE_NOT_FOUND);
    ck_assert(has_users(f));
    ASSERT_STORED(sign_in(f, issue(f, (struct token_grant){"kim"})));
    ck_assert(!user.admin);
}

STORE_TEST(a_roster_is_added_whole_or_not_at_all)
{
    static const char *const bad_names[] = {"", "a\nb", "\xb1\xe8"};
    struct token_grant roster[] = {{"lee"}, {"Zed"}, {NULL}};
    for (size_t i = 0; i < COUNT_OF(bad_names); i++) {
        roster[2].name = bad_names[i];
        ASSERT_STATUS(store_issue_tokens(f->store, roster, 3, &f->arena, &err), STORE_INVALID);
        ck_assert(!has_users(f));
    }
    roster[2].name = "lee";
    ASSERT_STORED(store_issue_tokens(f->store, roster, 3, &f->arena, &err));

    struct user *users;
    size_t count;
    ASSERT_STORED(store_users(f->store, &f->arena, &users, &count, &err));
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(users[0].name, "Zed");
    ck_assert_int_eq(users[1].tokens, 2);
}

#define COMPOSED "Jos\u00e9"
#define DECOMPOSED "Jose\u0301"

static const char *name_behind(struct fixture *f, const char *token)
{
    ASSERT_STORED(sign_in(f, token));
    return user.name;
}

static const char *spelling_of(struct fixture *f, const char *typed)
{
    const char *name;
    ASSERT_STORED(store_user_name(f->store, typed, &f->arena, &name, &err));
    return name;
}

/* As release 0.1.0 stored a user: spelled as typed. Their token is their name. */
static void add_released_user(struct fixture *f, const char *name)
{
    run_sql(f->store, arena_printf(&f->arena, "INSERT INTO users VALUES ('%s', NULL, 0, 1)", name));
    run_sql(f->store, arena_printf(&f->arena, "INSERT INTO tokens VALUES ('%s', '%s', 1)",
                                   digest_of(name, strlen(name)).hex, name));
}

STORE_TEST(a_name_is_one_user_however_its_accents_are_typed)
{
    ck_assert_str_eq(name_behind(f, issue(f, (struct token_grant){DECOMPOSED})), COMPOSED);
    ck_assert_str_eq(name_behind(f, issue(f, (struct token_grant){COMPOSED})), COMPOSED);
    ck_assert_str_eq(spelling_of(f, DECOMPOSED), COMPOSED);
    int64_t revoked;
    ASSERT_STORED(store_revoke_users(f->store, NAMES(DECOMPOSED), &revoked, &err));
    ck_assert_int_eq(revoked, 2);
}

STORE_TEST(a_user_stored_decomposed_is_found_by_the_composed_name)
{
    add_released_user(f, DECOMPOSED);
    ck_assert_str_eq(name_behind(f, DECOMPOSED), DECOMPOSED);
    ck_assert_str_eq(name_behind(f, issue(f, (struct token_grant){COMPOSED})), DECOMPOSED);
    ck_assert_str_eq(spelling_of(f, COMPOSED), DECOMPOSED);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM users"), 1);
}

STORE_TEST(two_stored_spellings_stay_two_accounts_and_are_revoked_together)
{
    const char *const spellings[] = {COMPOSED, DECOMPOSED};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        add_released_user(f, spellings[i]);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *name = spellings[i];
        ck_assert_str_eq(name_behind(f, name), name);
        ck_assert_str_eq(name_behind(f, issue(f, (struct token_grant){name})), name);
        ck_assert_str_eq(spelling_of(f, name), name);
    }
    int64_t revoked;
    ASSERT_STORED(store_revoke_users(f->store, NAMES(COMPOSED), &revoked, &err));
    ck_assert_int_eq(revoked, 4);
    ck_assert_int_eq(run_sql(f->store, "SELECT count(*) FROM users"), 2);
}
