#include "core/calibration.h"

#include <stddef.h>

enum { ADDS_A_TURN = 64, LEAD_TURNS = 4 };

/* Hides a value from the compiler. The step must be a register: recent Intel cores fold chains
 * of immediates before they execute. */
#define OPAQUE(value) __asm__ volatile("" : "+r"(value))
#define ADD(sum)                                                                                   \
    (sum) += step;                                                                                 \
    OPAQUE(sum);
#define TIMES_8(code) code code code code code code code code

__attribute__((aligned(64))) static bool add_in_one_chain(void *state, uint32_t turns) {
    (void)state;
    unsigned long step = 1;
    unsigned long sum = 0;
    OPAQUE(step);
    while (turns--) {
        TIMES_8(TIMES_8(ADD(sum)))
    }
    return true;
}

/* Four chains are too few: a core with six adders runs them at full speed while shared. */
__attribute__((aligned(64))) static bool add_in_eight_chains(void *state, uint32_t turns) {
    (void)state;
    unsigned long step = 1;
    unsigned long sums[8] = {0};
    OPAQUE(step);
    while (turns--) {
        TIMES_8(ADD(sums[0]) ADD(sums[1]) ADD(sums[2]) ADD(sums[3]) ADD(sums[4]) ADD(sums[5])
                    ADD(sums[6]) ADD(sums[7]))
    }
    return true;
}

__attribute__((noinline, aligned(64))) static void do_nothing(void) {
    __asm__ volatile("");
}

__attribute__((aligned(64))) bool call_empty_function(void *state, uint32_t turns) {
    (void)state;
    while (turns--)
        do_nothing();
    return true;
}

struct calibration_loops calibration_loops = {add_in_one_chain, add_in_eight_chains,
                                              call_empty_function};
#define CHAIN ((struct operation){calibration_loops.chain, NULL})
#define WIDE ((struct operation){calibration_loops.wide, NULL})
#define CALLS ((struct operation){calibration_loops.calls, NULL})

struct calibration calibration_plan(const struct timer *timer, double loop_ns,
                                    double shared_call_cycles) {
    struct calibration calibration = {.shared_call_cycles = shared_call_cycles};
    batch_plan(timer, CHAIN, loop_ns, &calibration.chain);
    batch_plan(timer, WIDE, loop_ns, &calibration.wide);
    if (shared_call_cycles > 0)
        batch_plan(timer, CALLS, loop_ns, &calibration.calls);
    return calibration;
}

/* Reading the clock adds to a chain's time, by an amount that changes from moment to moment. A
 * short chain suffers the same amount, so the difference between the two chains is additions
 * alone. */
static double time_one_add(const struct timer *timer, uint32_t turns) {
    const uint32_t lengths[] = {LEAD_TURNS, LEAD_TURNS,
                                LEAD_TURNS + turns}; /* the first warms up */
    double ends[3];
    for (int i = 0; i < 3; i++) {
        calibration_loops.chain(NULL, lengths[i]);
        ends[i] = timer->now_ns();
    }
    double short_ns = ends[1] - ends[0];
    double long_ns = ends[2] - ends[1];
    /* An interrupt in the short chain would make the difference too small, so it is not used. */
    bool interrupted = short_ns > timer->cost_ns + long_ns / 8;
    return (interrupted ? long_ns : long_ns - short_ns) / turns / ADDS_A_TURN;
}

/* A batch can leave the branch predictor cold, which slows one reading. A neighbour slows both. */
static bool calls_are_slow(const struct timer *timer, const struct calibration *calibration,
                           double cycle_ns) {
    double shared_ns = calibration->shared_call_cycles * cycle_ns;
    bool slow = shared_ns > 0;
    for (int reading = 0; slow && reading < 2; reading++)
        slow = batch_time(timer, CALLS, calibration->calls) > shared_ns;
    return slow;
}

struct calibration_reading calibration_read(const struct timer *timer,
                                            const struct calibration *calibration) {
    struct calibration_reading reading;
    reading.cycle_ns = timer_is_coarse(timer)
                           ? batch_time(timer, CHAIN, calibration->chain) / ADDS_A_TURN
                           : time_one_add(timer, calibration->chain.count);
    reading.calls_were_slow = calls_are_slow(timer, calibration, reading.cycle_ns);
    reading.wide_add_ns = batch_time(timer, WIDE, calibration->wide) / ADDS_A_TURN;
    return reading;
}
