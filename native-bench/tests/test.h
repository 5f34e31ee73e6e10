/* `TEST(a_claim) { CHECK(...); }` in any tests/<area>_test.c is found and run, in its own process.
 */
#ifndef SYSCOST_TEST_H
#define SYSCOST_TEST_H

#include <stdbool.h>

#define TEST(claim)                                                                                \
    static void claim(void);                                                                       \
    __attribute__((constructor)) static void register_##claim(void) {                              \
        test_register(__FILE__, #claim, claim);                                                    \
    }                                                                                              \
    static void claim(void)

#define CHECK(condition) test_check(__FILE__, __LINE__, #condition, (condition))
#define CHECK_EQUAL(actual, expected) CHECK_NEAR(actual, expected, 0)
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    test_check_near(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), (tolerance))
#define CHECK_TEXT(actual, expected) test_check_text(__FILE__, __LINE__, (actual), (expected), true)
#define CHECK_CONTAINS(actual, part) test_check_text(__FILE__, __LINE__, (actual), (part), false)

/* An empty directory of this test's own, removed afterwards. */
const char *test_directory(void);

/* Whether `make test` was given a RUNNER. */
bool test_is_emulated(void);

/* Ends a test that this machine cannot run. It is counted apart, never as passed. */
_Noreturn void test_skip(const char *reason);

void test_register(const char *file, const char *claim, void (*run)(void));
void test_check(const char *file, int line, const char *source, bool holds);
void test_check_near(const char *file, int line, const char *source, double actual, double expected,
                     double tolerance);
void test_check_text(const char *file, int line, const char *actual, const char *expected,
                     bool whole);

#endif
