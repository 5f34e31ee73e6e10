/* Real workers, real exec. These check where the probes ran, never how fast. */
#include "probes/null_loops.h"
#include "program.h"
#include "run/worker.h"
#include "system/clock.h"
#include "system/inline_syscall.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/personality.h>

static bool parent_was_here;

/* Leaves, where the parent can read them, its stack's address and whether it is only a fork. */
static bool look_around(struct subject *subject, uint32_t turns) {
    subject->position = getauxval(AT_RANDOM);
    subject->fd = parent_was_here;
    subject->peer = !strcmp(subject->surroundings->directory, "/chosen") &&
                    !strcmp(subject->surroundings->machine->arch, "given");
    while (turns--)
        KEEP(turns);
    return true;
}

static const struct record *work_in_layouts(int count, int *distinct) {
    static const struct probe PROBE = {"look_around", "", .run = look_around};
    static const struct machine MACHINE = {.arch = "given"};
    static struct surroundings surroundings = {.machine = &MACHINE, .directory = "/chosen"};
    surroundings.timer = timer_calibrate(monotonic_ns);
    struct record *record = record_create(1000);
    record_add_probe(record, &PROBE, STAGE_WORK, &surroundings);
    struct harness harness = harness_create(record, &surroundings);
    parent_was_here = true;
    *distinct = 0;
    for (uint64_t last = 0; count--; last = record->series->subject.position) {
        worker_run(&harness, STAGE_WORK, 0);
        *distinct += record->series->subject.position != last;
    }
    CHECK(record->series->subject.probe == &PROBE && record->series->subject.peer);
    return record;
}

TEST(each_shift_runs_in_a_new_image_and_knows_its_surroundings) {
    int distinct = 0;
    const struct record *record = work_in_layouts(6, &distinct);
    CHECK_EQUAL(record->sample_count, 6);
    CHECK_EQUAL(record->layouts_differ, distinct > 1);
    if (test_is_emulated())
        test_skip("an emulator may not be able to execute the program again");
    CHECK(!record->series->subject.fd);
}

TEST(without_address_randomisation_no_fresh_layouts_are_claimed) {
    int distinct = 0;
    if (personality(ADDR_NO_RANDOMIZE) < 0)
        test_skip("randomisation cannot be turned off here");
    CHECK(!work_in_layouts(4, &distinct)->layouts_differ);
}

TEST(where_exec_or_shared_memory_is_refused_forks_measure_and_claim_one_layout) {
    const long calls[] = {SYS_execve, SYS_memfd_create};
    const enum seccomp_action actions[] = {SECCOMP_FAIL, SECCOMP_SIGNAL, SECCOMP_KILL};
    for (int i = 0; i < 6; i++) {
        const char *result =
            syscost_denied("--quick -o - --only control", calls[i % 2], actions[i / 2])->out;
        CHECK_CONTAINS(result, "\"control\": {");
        CHECK_CONTAINS(result, "\"skipped\": {}");
        for (const char *at = result; (at = strstr(at, "\"layouts\": ")); at++)
            CHECK_EQUAL(strtol(strchr(at, ' '), NULL, 10), 1);
    }
}

TEST(the_null_loops_make_the_call_and_stop_at_the_wrong_outcome) {
    CHECK_EQUAL(null_loop_inline(3, SYS_getpid, MUST_SUCCEED), getpid());
    CHECK_EQUAL(null_loop_through_libc(3, SYS_getpid, MUST_SUCCEED), getpid());
    CHECK_EQUAL(null_loop_inline(3, SYS_close, MUST_FAIL), -EBADF);
    CHECK_EQUAL(null_loop_inline(UINT32_MAX, SYS_close, MUST_SUCCEED), -EBADF);
    CHECK_EQUAL(null_loop_through_libc(UINT32_MAX, SYS_close, MUST_SUCCEED), -1);
    CHECK_EQUAL(errno, EBADF);
#ifdef HAS_JUMPING_LOOP
    CHECK_EQUAL(null_loop_jumping_back(3, SYS_getpid, MUST_SUCCEED), getpid());
    CHECK_EQUAL(null_loop_jumping_back(UINT32_MAX, SYS_close, MUST_SUCCEED), -EBADF);
#endif
}

TEST(the_null_loops_lie_at_the_same_place_in_their_page_in_every_build) {
    if (!HAS_INLINE_SYSCALL)
        test_skip("they are in C on this architecture");
    CHECK_EQUAL((uintptr_t)null_loop_through_libc % 4096, 0);
    CHECK_EQUAL((uintptr_t)null_loop_inline % 4096, 256);
}
