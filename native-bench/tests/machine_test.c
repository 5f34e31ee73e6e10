#include "machine/readers.h"
#include "sysroot.h"
#include "test.h"

#include <stdio.h>
#include <stdlib.h>

static const char TWO_ARM_CORES[] =
    "processor\t: 0\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\n"
    "CPU architecture: 8\nCPU part\t: 0xd05\n\n"
    "processor\t: 1\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\n"
    "CPU architecture: 8\nCPU part\t: 0xd0b\n";

TEST(what_the_files_do_not_say_is_unknown) {
    sysroot_put("proc/cpuinfo", "");
    const struct machine *machine = sysroot_read(UNKNOWN);
    CHECK_TEXT(machine->arch, "");
    CHECK_TEXT(machine->abi, "");
    CHECK_TEXT(machine->kernel.release, "");
    CHECK_EQUAL(machine->kernel.vulnerability_count, UNKNOWN);
    CHECK_EQUAL(machine->kernel.switch_count, UNKNOWN);
    CHECK_EQUAL(machine->environment.virtualized, UNKNOWN);
    CHECK_EQUAL(machine->environment.container, UNKNOWN);
}

TEST(the_measured_core_is_described_rather_than_the_first) {
    sysroot_put("proc/cpuinfo", TWO_ARM_CORES);
    sysroot_put(CPUS "possible", "0-1\n");
    sysroot_put(CPUS "cpu0/cpu_capacity", "400\n");
    sysroot_put(CPUS "cpu1/cpu_capacity", "1024\n");
    CHECK_EQUAL(sysroot_read(0)->cpu.part, 0xd05);
    CHECK_TEXT(sysroot_read(0)->cpu.core_type, "efficiency");
    CHECK_EQUAL(sysroot_read(1)->cpu.part, 0xd0b);
    CHECK_TEXT(sysroot_read(1)->cpu.core_type, "performance");
    CHECK_TEXT(sysroot_read(1)->arch, "aarch64");
}

TEST(the_fastest_allowed_kind_of_core_is_chosen) {
    sysroot_put("sys/devices/cpu_core/cpus", "0-1\n");
    sysroot_put("sys/devices/cpu_atom/cpus", "2-3\n");
    const struct tree tree = {test_directory(), false};
    CHECK_EQUAL(choose_core(&tree, (bool[]){true, true, true, true}, 4, 3), 1);
    CHECK_EQUAL(choose_core(&tree, (bool[]){true, true, true, true}, 4, 0), 0);
    CHECK_EQUAL(choose_core(&tree, (bool[]){false, false, true, false}, 4, 0), 2);
}

TEST(cores_binned_to_slightly_different_clocks_are_alike) {
    sysroot_put(CPUS "possible", "0-1\n");
    sysroot_put(CPUS "cpu0/cpufreq/cpuinfo_max_freq", "4900000\n");
    sysroot_put(CPUS "cpu1/cpufreq/cpuinfo_max_freq", "4500000\n");
    CHECK_TEXT(sysroot_read(1)->cpu.core_type, "");
}

TEST(only_mitigation_switches_leave_the_command_line) {
    sysroot_put("proc/cmdline", "root=UUID=1234 ip=10.0.0.7 note=\"a nopti b\" spectre-v2=off "
                                "mds=/home/me mitigations=auto,nosmt -- nopti\n");
    const struct kernel_facts *kernel = &sysroot_read(0)->kernel;
    CHECK_EQUAL(kernel->switch_count, 2);
    CHECK_TEXT(kernel->switches[0], "spectre_v2=off");
    CHECK_TEXT(kernel->switches[1], "mitigations=auto,nosmt");
}

TEST(the_kernels_builder_is_left_out_of_its_release) {
    sysroot_put("proc/version", "Linux version 5.4.0-9-generic (me@my-host) (gcc 9) #12 SMP\n");
    CHECK_TEXT(sysroot_read(0)->kernel.release, "5.4.0-9-generic");
}

TEST(a_vulnerability_of_a_new_name_is_kept_in_the_kernels_words) {
    sysroot_put(CPUS "vulnerabilities/next_year", "Mitigation: Something; new: yes");
    const struct kernel_facts *kernel = &sysroot_read(0)->kernel;
    CHECK_EQUAL(kernel->vulnerability_count, 1);
    CHECK_TEXT(kernel->vulnerabilities[0].name, "next_year");
    CHECK_TEXT(kernel->vulnerabilities[0].state, "Mitigation: Something; new: yes");
}

TEST(on_x86_the_cpus_flag_decides_between_guest_and_bare_metal) {
    sysroot_put("sys/class/dmi/id/product_name", "Google Compute Engine\n");
    sysroot_put("proc/cpuinfo", "processor\t: 0\nflags\t\t: fpu lm\n");
    CHECK_EQUAL(sysroot_read(0)->environment.virtualized, 0);
    sysroot_put("proc/cpuinfo", "processor\t: 0\nflags\t\t: fpu hypervisor lm\n");
    CHECK_EQUAL(sysroot_read(0)->environment.virtualized, 1);
}

static const char *instance_type_of(const char *maker, const char *product) {
    sysroot_put("sys/class/dmi/id/sys_vendor", maker);
    sysroot_put("sys/class/dmi/id/product_name", product);
    return sysroot_read(0)->environment.instance_type;
}

TEST(only_an_instance_type_is_copied_from_the_firmware) {
    CHECK_TEXT(instance_type_of("Amazon EC2\n", "c7i.large\n"), "c7i.large");
    CHECK_TEXT(instance_type_of("Amazon EC2\n", "m8i-flex.4xlarge\n"), "m8i-flex.4xlarge");
    CHECK_TEXT(instance_type_of("Amazon EC2\n", "r7iz.metal-16xl\n"), "r7iz.metal-16xl");
    CHECK_TEXT(instance_type_of("Amazon EC2\n", "c7i.large SN12345\n"), "");
    CHECK_TEXT(instance_type_of("Amazon EC2\n", "db1.example\n"), "");
    CHECK_TEXT(instance_type_of("Amazon EC2\n", "\n"), "");
    CHECK_TEXT(instance_type_of("OpenStack Foundation\n", "acme.large\n"), "");
    CHECK_TEXT(instance_type_of("Dell Inc.\n", "PowerEdge R740\n"), "");
}

TEST(the_tightest_cpu_limit_above_the_process_counts) {
    sysroot_put("proc/self/cgroup", "0::/kubepods/pod\n");
    sysroot_put("sys/fs/cgroup/kubepods/cpu.max", "50000 100000\n");
    sysroot_put("sys/fs/cgroup/kubepods/pod/cpu.max", "max 100000\n");
    CHECK_EQUAL(sysroot_read(0)->environment.cpu_limit_cores, 0.5);
    CHECK_EQUAL(sysroot_read(0)->environment.container, 1);
}

TEST(a_sandbox_that_answers_for_the_kernel_is_named) {
    sysroot_put("proc/sys/kernel/osrelease", "4.4.0-19041-Microsoft\n");
    CHECK_TEXT(sysroot_read(0)->environment.sandbox, "wsl1");
    sysroot_put("proc/sys/kernel/osrelease", "6.6.36.3-microsoft-standard-WSL2\n");
    CHECK_TEXT(sysroot_read(0)->environment.sandbox, "");
    CHECK_TEXT(sysroot_read(0)->environment.hypervisor, "hyperv");
}

TEST(the_id_is_kept_between_runs_where_there_is_a_home) {
    char first[MACHINE_ID_SIZE], second[MACHINE_ID_SIZE];
    setenv("XDG_STATE_HOME", test_directory(), 1);
    CHECK(machine_load_id(first) && machine_load_id(second));
    CHECK_TEXT(first, second);
    sysroot_put("syscost/machine-id", "damaged");
    CHECK(machine_load_id(second) && machine_id_is_valid(second));
    unsetenv("XDG_STATE_HOME");
    setenv("HOME", "/nonexistent", 1);
    CHECK(!machine_load_id(second) && machine_id_is_valid(second));
}

TEST(the_program_records_its_own_abi_whatever_the_kernel_is) {
    static struct machine machine;
    CHECK(machine_read(&machine, NULL, UNKNOWN));
    CHECK(line_has_word(sizeof(void *) == 8 ? "x86_64 aarch64 lp64" : "i386 x32 arm ilp32",
                        machine.abi));
}

TEST(the_last_mitigations_switch_counts) {
    sysroot_put("proc/cmdline", "quiet mitigations=auto mitigations=off\n");
    CHECK(machine_booted_mitigations_off(&sysroot_read(0)->kernel));
    sysroot_put("proc/cmdline", "mitigations=off mitigations=auto,nosmt\n");
    CHECK(!machine_booted_mitigations_off(&sysroot_read(0)->kernel));
}

static struct history_loop loop_of(const char *part, const char *revision, const char *features) {
    char cpuinfo[256];
    snprintf(cpuinfo, sizeof cpuinfo,
             "processor: 0\nFeatures: %s\nCPU implementer: 0x41\nCPU variant: 0x0\n"
             "CPU part: %s\nCPU revision: %s\n",
             features, part, revision);
    sysroot_put("proc/cpuinfo", cpuinfo);
    return machine_history_loop(&sysroot_read(0)->cpu);
}

TEST(the_replayed_history_loop_is_the_one_the_kernel_runs_on_that_core) {
    CHECK_EQUAL(loop_of("0xd0c", "1", "fp ssbs").rounds, 24);
    CHECK(!loop_of("0xd0c", "1", "fp ssbs").ends_with_sb);
    CHECK(loop_of("0xd49", "0", "fp sb").ends_with_sb);
    CHECK_EQUAL(loop_of("0xd4f", "0", "fp sb").rounds, 132);
    CHECK_EQUAL(loop_of("0xd4f", "1", "fp sb").rounds, 0);
    CHECK_EQUAL(loop_of("0xd0a", "1", "fp").rounds, UNKNOWN);
}
