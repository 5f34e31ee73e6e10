#include "core/copy.h"
#include "test.h"

#include <string.h>

static const char SOURCE[] = "abcdefghij";
static struct {
    size_t read_at, written, longest_read, longest_write;
    int rewinds;
    char target[64];
} files;

static long read_some(void *unused, void *buffer, size_t size) {
    (void)unused;
    size = size < files.longest_read ? size : files.longest_read;
    memcpy(buffer, SOURCE + files.read_at, size);
    files.read_at += size;
    return (long)size;
}

static long write_some(void *unused, const void *buffer, size_t size) {
    (void)unused;
    size = size < files.longest_write ? size : files.longest_write;
    memcpy(files.target + files.written, buffer, size);
    files.written += size;
    return (long)size;
}

static bool start_over(void *unused) {
    (void)unused;
    files.read_at = 0;
    return ++files.rewinds;
}

static bool copy_four_at_a_time(uint32_t count, size_t longest_read, size_t longest_write) {
    char buffer[4];
    struct copy copy = {read_some,        write_some, start_over,
                        .buffer = buffer, .size = 4,  .length = 10};
    files.longest_read = longest_read;
    files.longest_write = longest_write;
    return copy_run(&copy, count);
}

TEST(a_copy_starts_over_rather_than_time_a_partial_buffer) {
    CHECK(copy_four_at_a_time(3, 4, 4));
    CHECK_TEXT(files.target, "abcdefghabcd");
    CHECK_EQUAL(files.rewinds, 1);
}

TEST(short_reads_and_writes_still_move_every_byte) {
    CHECK(copy_four_at_a_time(2, 3, 2));
    CHECK_TEXT(files.target, "abcdefgh");
}

TEST(a_copy_that_moves_nothing_fails) {
    CHECK(!copy_four_at_a_time(1, 0, 4));
    CHECK(!copy_four_at_a_time(1, 4, 0));
}

TEST(a_copy_takes_over_where_the_last_one_stopped_on_a_multiple_of_its_size) {
    CHECK_EQUAL(copy_position_after(&(struct copy){.position = 4097}, 4096), 8192);
    CHECK_EQUAL(copy_position_after(&(struct copy){.position = 4096}, 4096), 4096);
    CHECK_EQUAL(copy_position_after(&(struct copy){.position = 4097}, 1), 4097);
}
