#include "core/batch.h"

enum { MAX_COUNT = 1 << 28, CHUNKS_A_TICK = 32 };

/* An operation that takes this long is timed only once, because a retry would cost too much. */
static const double LONG_NS = 1e6;

static double time_once(const struct timer *timer, struct operation operation, uint32_t count) {
    double start = timer->now_ns();
    if (!operation.run(operation.state, count))
        return -1;
    double elapsed = timer->now_ns() - start - timer->cost_ns;
    return elapsed > 0 ? elapsed : 0;
}

static uint32_t bounded_count(double count) {
    if (count < 1)
        return 1;
    return count > MAX_COUNT ? MAX_COUNT : (uint32_t)count;
}

static bool plan_fine(const struct timer *timer, struct operation operation, double target_ns,
                      struct batch *batch) {
    for (uint32_t count = 1;; count *= 2) {
        double elapsed = time_once(timer, operation, count);
        /* A cold start or an interrupt would make the batch far too short. */
        for (int retry = 0; retry < 2 && elapsed >= target_ns / 2; retry++) {
            double again = time_once(timer, operation, count);
            elapsed = again < elapsed ? again : elapsed;
            if (elapsed > LONG_NS)
                break;
        }
        if (elapsed < 0)
            return false;
        if (elapsed >= target_ns / 2 || count >= MAX_COUNT) {
            double each_ns = elapsed / count;
            batch->count = elapsed > 0 ? bounded_count(target_ns / each_ns) : count;
            batch->duration_ns = each_ns * batch->count;
            return true;
        }
    }
}

/* With a coarse clock, operations run in chunks until it ticks. The last chunk overruns the tick,
 * and that is the batch's error, so a chunk must be a small part of a tick. */
static bool plan_coarse(const struct timer *timer, struct operation operation, double target_ns,
                        struct batch *batch) {
    double start = timer_next_tick(timer);
    double done = 0;
    double elapsed = 0;
    for (uint32_t count = 1; elapsed < timer->step_ns / 2; count = bounded_count(done / 4)) {
        if (!operation.run(operation.state, count))
            return false;
        done += count;
        start += timer->cost_ns; /* the readings are no part of the work */
        elapsed = timer->now_ns() - start;
    }
    batch->count = bounded_count(done / elapsed * timer->step_ns / CHUNKS_A_TICK);
    batch->duration_ns = elapsed > target_ns ? elapsed : target_ns;
    return true;
}

bool batch_plan(const struct timer *timer, struct operation operation, double target_ns,
                struct batch *batch) {
    return timer_is_coarse(timer) ? plan_coarse(timer, operation, target_ns, batch)
                                  : plan_fine(timer, operation, target_ns, batch);
}

static double time_between_ticks(const struct timer *timer, struct operation operation,
                                 struct batch batch) {
    double start = timer_next_tick(timer);
    double chunks = 0;
    double elapsed = 0;
    while (elapsed < batch.duration_ns - timer->step_ns / 2) {
        if (!operation.run(operation.state, batch.count))
            return -1;
        chunks++;
        elapsed = timer->now_ns() - start;
    }
    /* On average the last tick came half a chunk, or half a step, before it was seen. */
    double chunk_ns = elapsed / chunks;
    elapsed += (chunk_ns < timer->step_ns ? chunk_ns : timer->step_ns) / 2;
    double working_ns = elapsed / chunks - timer->cost_ns;
    return working_ns > 0 ? working_ns / batch.count : 0;
}

double batch_time(const struct timer *timer, struct operation operation, struct batch batch) {
    if (timer_is_coarse(timer))
        return time_between_ticks(timer, operation, batch);
    double elapsed = time_once(timer, operation, batch.count);
    return elapsed < 0 ? -1 : elapsed / batch.count;
}
