#include "program.h"
#include "report/sampled.h"
#include "test.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

static const char KALLSYMS[] = "ffffffff81000000 T _stext\n"
                               "ffffffff81001000 T __ia32_sys_getppid\n"
                               "ffffffff81001000 T __x64_sys_getppid\n"
                               "ffffffff81002000 T do_syscall_64\n"
                               "ffffffff81002000 T __noinstr_text_start\n"
                               "ffffffff81003000 t audit_filter.llvm.1234567890123456\n"
                               "ffffffff81004000 T _etext\n"
                               "ffffffff82000000 D jiffies\n"
                               "ffffffffc0200000 t acme_secret_hook\t[acme_agent]\n"
                               "ffffffffc0100000 t bpf_prog_6deef7357e7b4530_payroll\t[bpf]\n";

static const struct function_counts *counted(const char *text, uint64_t *addresses, size_t count) {
    static struct function_counts functions;
    FILE *kallsyms = fmemopen((void *)text, strlen(text), "r");
    bool named = symbols_count(kallsyms, addresses, count, &functions);
    fclose(kallsyms);
    return named ? &functions : NULL;
}

static const char *name_at(uint64_t address) {
    return counted(KALLSYMS, &address, 1)->of[0].name;
}

TEST(an_address_gets_the_name_of_its_function) {
    CHECK_TEXT(name_at(0xffffffff81002000), "do_syscall_64");
    CHECK_TEXT(name_at(0xffffffff81002fff), "do_syscall_64");
    CHECK_CONTAINS(name_at(0xffffffff81001006), sizeof(long) == 8 ? "__x64_sys" : "__ia32_sys");
}

TEST(no_private_name_or_build_suffix_is_kept) {
    CHECK_TEXT(name_at(0xffffffffc0200010), "[module]");
    CHECK_TEXT(name_at(0xffffffffc0100010), "[bpf]");
    CHECK_TEXT(name_at(0xffffffff81003010), "audit_filter");
}

TEST(code_without_a_symbol_takes_no_neighbours_name) {
    CHECK_TEXT(name_at(0xffffffff80000000), "[unnamed]");
    CHECK_TEXT(name_at(0xffffffff81004010), "[unnamed]");
    CHECK_TEXT(name_at(0xffffffff82000010), "[unnamed]");
    CHECK_TEXT(name_at(0xffffffffc0180000), "[unnamed]");
}

TEST(a_function_counts_its_samples_and_those_of_its_busiest_instruction) {
    uint64_t addresses[] = {0xffffffff810020c4, 0xffffffff81001006, 0xffffffff81002010,
                            0xffffffff810020c4, 0xffffffff810020c4};
    const struct function_counts *functions = counted(KALLSYMS, addresses, LENGTH(addresses));
    CHECK_EQUAL(functions->count, 2);
    CHECK_TEXT(functions->of[0].name, "do_syscall_64");
    CHECK_EQUAL(functions->of[0].samples, 4);
    CHECK_EQUAL(functions->of[0].on_one_instruction, 3);
}

TEST(the_rarest_functions_are_counted_together) {
    enum { COUNT = 100 };
    static char text[COUNT * 32];
    uint64_t addresses[COUNT];
    for (unsigned i = 0; i < COUNT; i++) {
        addresses[i] = 0xc0001000 + 16 * i;
        sprintf(text + strlen(text), "%x T f%u\n", (unsigned)addresses[i], i);
    }
    const struct function_counts *functions = counted(text, addresses, COUNT);
    CHECK_EQUAL(functions->count, MAX_FUNCTIONS);
    CHECK_TEXT(functions->of[MAX_FUNCTIONS - 1].name, "[other]");
    CHECK_EQUAL(functions->of[MAX_FUNCTIONS - 1].samples, COUNT - MAX_FUNCTIONS + 1);
}

TEST(hidden_addresses_name_nothing) {
    CHECK(!counted("0000000000000000 T _stext\n0000000000000000 T do_syscall_64\n",
                   &(uint64_t){0xffffffff81002000}, 1));
}

TEST(a_refusal_says_what_would_grant_permission) {
    CHECK_CONTAINS(sampling_explain_refusal(EACCES, 2), "kernel.perf_event_paranoid=1");
    CHECK_CONTAINS(sampling_explain_refusal(EPERM, 1), "--cap-add PERFMON");
    CHECK_CONTAINS(sampling_explain_refusal(ENOSYS, 2), "offers no sampling");
    CHECK(strlen(sampling_explain_refusal(EACCES, 2)) < REASON_SIZE);
}

static const char *printed(const struct sampled *sampled) {
    static char text[1024];
    FILE *out = fmemopen(text, sizeof text, "w");
    sampled_print(out, sampled);
    fclose(out);
    return text;
}

TEST(the_summary_says_what_was_sampled) {
    struct sampled sampled = {
        .samples = 1000,
        .after_syscall = 300,
        .kernel = {{{"do_syscall_64", 500, 480}, {"__task_pid_nr_ns", 200, 190}}, 2}};
    CHECK_CONTAINS(printed(&sampled), "1000 samples, 70% of them in 2 kernel functions");
}

static void goes_on_without_samples(enum seccomp_action action) {
    const struct program *run =
        syscost_denied("run --sample --only getppid_libc -o -", SYS_perf_event_open, action);
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->out, "\"sampling\": \"");
    CHECK(!strstr(run->out, "\"sampled\""));
    CHECK_CONTAINS(run->err, "Not sampled: ");
}

TEST(the_run_goes_on_when_sampling_is_refused) {
    goes_on_without_samples(SECCOMP_FAIL);
}

TEST(the_run_goes_on_when_sampling_is_fatal) {
    goes_on_without_samples(SECCOMP_KILL);
}

TEST(real_samples_are_counted_once_each) {
    struct sampled sampled;
    sampling_run(&sampled);
    if (!sampled.samples)
        test_skip(sampled.reason);
    uint32_t total = sampled.after_syscall + sampled.other_user;
    for (size_t i = 0; i < sampled.kernel.count; i++)
        total += sampled.kernel.of[i].samples;
    CHECK_EQUAL(total, sampled.samples);
    CHECK(sampled.kernel.count > 0);
}
