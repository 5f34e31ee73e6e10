#include "probes/catalog.h"
#include "program.h"
#include "test.h"
#include "version.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_mistake_is_named_with_its_fix_before_anything_is_measured) {
    static const char *const MISTAKES[][2] = {
        {"measure", "no command 'measure'"},
        {"run --fast", "no option --fast"},
        {"--quick -x", "no option -x"},
        {"run -- --quick", "unexpected '--quick'"},
        {"run --cpu", "--cpu needs a value"},
        {"run out.json", "saved with -o FILE"},
        {"run -o", "--output needs a value"},
        {"run -o --quick", "--output needs a value"},
        {"run --output=", "--output needs a value"},
        {"run --quick=yes", "takes no value"},
        {"run --cpu -1", "not '-1'"},
        {"run --cpu 0,1", "not '0,1'"},
        {"run --cpu 99999999999999999999", "number of one core"},
        {"run --cpu 9000", "cannot run on core 9000; choose from "},
        {"run --only stat,nope", "no probe or group 'nope'"},
        {"run --only stat,", "no probe or group ''"},
        {"run --machine-id 123", "16 lower-case hex digits"},
        {"run --label 0123456789012345678901234567890123456789012345678901234567890", "60 bytes"},
        {"run --cpu-name M1\033", "on one line"},
        {"run --dir missing", "cannot make a file in missing"},
        {"run --sysroot .", "does not apply to 'syscost run'"},
        {"check --quick", "does not apply to 'syscost check'"},
    };
    for (size_t i = 0; i < LENGTH(MISTAKES); i++) {
        const struct program *program = syscost(MISTAKES[i][0], NULL);
        CHECK_EQUAL(program->status, 2);
        CHECK_CONTAINS(program->err, MISTAKES[i][1]);
        CHECK_TEXT(program->out, "");
    }
    CHECK_TEXT(files_here(), "");
}

TEST(help_and_version_go_to_standard_output) {
    CHECK_CONTAINS(syscost("--help", NULL)->out, "Usage:");
    CHECK_CONTAINS(syscost("machine -h", NULL)->out, "Usage:");
    CHECK_CONTAINS(syscost("--version", NULL)->out, "syscost " SYSCOST_VERSION);
    CHECK_EQUAL(syscost("-V", NULL)->status, 0);
}

TEST(the_owners_names_are_written_as_text) {
    const char *out =
        syscost("--quick --only getppid_libc --label web\"1 --cpu-name M2 -o -", NULL)->out;
    CHECK_CONTAINS(out, "\"label\": \"web\\\"1\",");
    CHECK_CONTAINS(out, "\"stated_name\": \"M2\",");
}

TEST(the_machine_is_described_without_its_id) {
    const struct program *program = syscost("machine", NULL);
    CHECK_CONTAINS(program->out, "{\n  \"format\": 1,\n  \"machine\": {");
    CHECK(!strstr(program->out, "\"id\""));
    CHECK_CONTAINS(syscost("machine --sysroot .", NULL)->err, "has no proc/ or sys/");
}

TEST(a_full_run_reports_every_listed_probe_as_measured_or_skipped) {
    static char list[OUTPUT_SIZE];
    memcpy(list, syscost("list", NULL)->out, sizeof list);
    const struct program *program = syscost("-o -", NULL);
    CHECK_EQUAL(program->status, 0);
    CHECK(occurrences(list, "\n") > 60);
    for (char *line = strchr(list, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        char key[64];
        snprintf(key, sizeof key, "\n    \"%.*s\": ", (int)strcspn(line, " "), line);
        CHECK_CONTAINS(program->out, key);
        CHECK_EQUAL(occurrences(program->out, key), 1);
    }
    CHECK_CONTAINS(program->out, "\"mode\": \"full\"");
    CHECK(!strstr(program->out, "killed by signal") && !strstr(program->out, "exited early"));
    CHECK(!strchr(strstr(program->out, "\"skipped\""), '/'));
    CHECK(!strstr(program->out, test_directory()));
    CHECK(strlen(program->out) < (size_t)32 * KIB);
    CHECK_TEXT(files_here(), "");
}

TEST(a_quick_run_has_the_three_main_figures) {
    const struct program *program = syscost("run --quick -o -", NULL);
    CHECK_CONTAINS(program->out, "\"invalid_number\": { \"ns\": ");
    CHECK_CONTAINS(program->out, "8388608, 16777216]");
    CHECK_CONTAINS(program->out, "\"control\": { \"added_ns\": ");
    CHECK(!strstr(program->out, "writev") && !strstr(program->out, UNCHANGED_ID));
    CHECK(program->out[0] == '{' && !strstr(program->out, "One syscall"));
    CHECK_CONTAINS(program->err, "One syscall costs");
    CHECK(!strchr(program->err, '\033') && !strchr(program->err, '\r'));
}

TEST(only_takes_probes_and_groups_and_keeps_what_they_are_compared_with) {
    const char *result = syscost("--quick --only=pipe,caching,stibp -o -", NULL)->out;
    CHECK_CONTAINS(result, "\"mode\": \"selected\"");
    CHECK_CONTAINS(result, "\"getppid_libc\": {");
    CHECK_CONTAINS(result, "\"pipe\": {");
    CHECK_CONTAINS(result, "\"gettid\": {");
    CHECK_CONTAINS(result, "\"control\": {");
    CHECK(!strstr(result, "\"stat\"") && !strstr(result, "seccomp_constant"));
}

TEST(a_guest_run_carries_the_id_and_the_marks_it_was_given) {
    const char *result =
        syscost("--quick --only stat --guest --emulated --machine-id 0123456789abcdef -o -", NULL)
            ->out;
    CHECK_CONTAINS(result, "\"id\": \"0123456789abcdef\"");
    CHECK_CONTAINS(result, "\"guest\": true");
    CHECK_CONTAINS(result, "\"emulated\": true");
}

static int terminal;

static void write_to_terminal(void) {
    int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    if (screen < 0)
        program_cannot_be_tested();
    dup2(screen, STDOUT_FILENO);
    dup2(screen, STDERR_FILENO);
}

static const char *on_a_terminal(const char *arguments) {
    static char screen[4096];
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) || unlockpt(terminal))
        test_skip("there are no terminals");
    syscost(arguments, write_to_terminal);
    size_t length = 0;
    for (ssize_t got; (got = read(terminal, screen + length, sizeof screen - 1 - length)) > 0;)
        length += (size_t)got;
    screen[length] = '\0';
    return screen;
}

TEST(a_terminal_gets_progress_and_colour_unless_told_otherwise) {
    const char *arguments = "--quick --only stat -o /dev/null";
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "", 1);
    const char *screen = on_a_terminal(arguments);
    CHECK_CONTAINS(screen, "%  null calls");
    CHECK_CONTAINS(screen, "\r\033[K\033[1mOne syscall costs");
    setenv("NO_COLOR", "1", 1);
    CHECK_CONTAINS(on_a_terminal(arguments), "\r\033[KOne syscall costs");
    setenv("TERM", "dumb", 1);
    CHECK(!strchr(on_a_terminal(arguments), '\033'));
}
