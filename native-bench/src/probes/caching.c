/* Asking the kernel every time, against asking once and keeping the answer. */
#include "probes/catalog.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { TOKEN_BYTES = 16, POOL_TOKENS = 256, DO_NOT_BLOCK = 1 };

static bool ask_thread_id(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (syscall(SYS_gettid) < 0)
            return refused(subject, "gettid");
    return true;
}

__attribute__((noinline)) static long cached_thread_id(void) {
    static _Thread_local long id;
    if (id <= 0)
        id = syscall(SYS_gettid);
    return id;
}

static bool remember_thread_id(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (cached_thread_id() < 0)
            return refused(subject, "gettid");
    return true;
}

/* By number, since a recent libc would answer from the vDSO. */
static bool random_bytes(struct subject *subject, void *bytes, size_t count) {
#ifdef SYS_getrandom
    long result = syscall(SYS_getrandom, bytes, count, DO_NOT_BLOCK);
    return returned(subject, "getrandom", result, (long)count);
#else
    (void)bytes, (void)count;
    return declined(subject, "built with headers that predate getrandom");
#endif
}

static bool ask_for_each_token(struct subject *subject, uint32_t turns) {
    char token[TOKEN_BYTES];
    while (turns--)
        if (!random_bytes(subject, token, sizeof token))
            return false;
    return true;
}

static bool slice_tokens_from_pool(struct subject *subject, uint32_t turns) {
    char pool[POOL_TOKENS][TOKEN_BYTES];
    char token[TOKEN_BYTES];
    while (turns--) {
        if (!random_bytes(subject, pool, sizeof pool))
            return false;
        for (int i = 0; i < POOL_TOKENS; i++) {
            memcpy(token, pool[i], sizeof token);
            KEEP(token);
        }
    }
    return true;
}

static const struct probe PROBES[] = {
    {"gettid", "the thread's id, from the kernel", .run = ask_thread_id},
    {"gettid_cached", "the same from a thread-local copy", .run = remember_thread_id},
    {"getrandom_token", "16 random bytes by one call", .run = ask_for_each_token},
    {"getrandom_pooled", "16 random bytes sliced from a 4 KiB pool", slice_tokens_from_pool,
     .operations = POOL_TOKENS},
};
const struct group caching = GROUP("caching", STAGE_WORK, PROBES);
