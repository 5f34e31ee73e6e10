#include "core/timer.h"

enum { TRIALS = 9, MIN_READINGS = 256, READINGS_A_COARSE_STEP = 64 };
static const double FINE_STEP_NS = 3e3;
static const double COARSE_STEP_NS = 10e3;

double timer_next_tick(const struct timer *timer) {
    double start = timer->now_ns();
    for (;;) {
        double now = timer->now_ns();
        if (now != start)
            return now;
    }
}

struct timer timer_calibrate(double (*now_ns)(void)) {
    struct timer timer = {.now_ns = now_ns};
    double last = timer_next_tick(&timer);
    for (int trial = 0; trial < TRIALS; trial++) {
        double start = last;
        long readings = 0;
        /* Ends on a tick, so that the time is exact however coarse the clock. */
        for (double step = 0; step <= 0 || readings < MIN_READINGS; readings++) {
            double now = now_ns();
            step = now - last;
            last = now;
            if (step > 0 && (timer.step_ns == 0 || step < timer.step_ns))
                timer.step_ns = step;
        }
        double cost = (last - start) / (double)readings;
        if (trial == 0 || cost < timer.cost_ns)
            timer.cost_ns = cost;
    }
    return timer;
}

bool timer_is_fine(const struct timer *timer) {
    return timer->step_ns <= FINE_STEP_NS && timer->cost_ns <= FINE_STEP_NS;
}

bool timer_is_coarse(const struct timer *timer) {
    return timer->step_ns > COARSE_STEP_NS &&
           timer->step_ns > READINGS_A_COARSE_STEP * timer->cost_ns;
}
