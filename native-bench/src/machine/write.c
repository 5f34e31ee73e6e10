// The facts as JSON, in the shape of src/lib/domain/result/machine-schema.ts.
#include "machine/machine.h"
#include "report/json.h"

static void text(struct json *json, const char *key, const char *fact) {
    json_string(json, key, *fact ? fact : NULL);
}

static void integer(struct json *json, const char *key, long long fact) {
    if (fact == UNKNOWN)
        json_null(json, key);
    else
        json_integer(json, key, fact);
}

static void truth(struct json *json, const char *key, int fact) {
    if (fact == UNKNOWN)
        json_null(json, key);
    else
        json_bool(json, key, fact);
}

// `items` is `count` strings, `stride` bytes apart.
static void list(struct json *json, const char *key, const void *items, size_t stride, int count) {
    if (count == UNKNOWN) {
        json_null(json, key);
        return;
    }
    json_array(json, key, JSON_LINE);
    for (int i = 0; i < count; i++)
        json_string(json, NULL, (const char *)items + (size_t)i * stride);
    json_end(json);
}

static void write_cpu(struct json *json, const struct cpu_facts *cpu) {
    json_object(json, "cpu", JSON_BLOCK);
    integer(json, "index", cpu->index);
    integer(json, "count", cpu->count);
    text(json, "model_name", cpu->model_name);
    text(json, "vendor_id", cpu->vendor_id);
    integer(json, "family", cpu->family);
    integer(json, "model", cpu->model);
    integer(json, "stepping", cpu->stepping);
    text(json, "microcode", cpu->microcode);
    integer(json, "implementer", cpu->implementer);
    integer(json, "part", cpu->part);
    integer(json, "variant", cpu->variant);
    integer(json, "revision", cpu->revision);
    text(json, "uarch", cpu->uarch);
    if (*cpu->marchid)
        json_string(json, "marchid", cpu->marchid);
    if (cpu->stated_name)
        json_string(json, "stated_name", cpu->stated_name);
    text(json, "platform", cpu->platform);
    list(json, "flags", cpu->flags.names, NAME_SIZE, cpu->flags.count);
    list(json, "bugs", cpu->bugs.names, NAME_SIZE, cpu->bugs.count);
    text(json, "core_type", cpu->core_type);
    integer(json, "max_khz", cpu->max_khz);
    text(json, "governor", cpu->governor);
    truth(json, "smt", cpu->smt);
    integer(json, "l1d_bytes", cpu->l1d_bytes);
    integer(json, "l2_bytes", cpu->l2_bytes);
    integer(json, "l3_bytes", cpu->l3_bytes);
    json_end(json);
}

static void write_kernel(struct json *json, const struct kernel_facts *kernel) {
    json_object(json, "kernel", JSON_BLOCK);
    text(json, "release", kernel->release);
    list(json, "switches", kernel->switches, sizeof kernel->switches[0], kernel->switch_count);
    text(json, "clocksource", kernel->clocksource);
    if (kernel->vulnerability_count == UNKNOWN) {
        json_null(json, "vulnerabilities");
    } else {
        json_object(json, "vulnerabilities", JSON_BLOCK);
        for (int i = 0; i < kernel->vulnerability_count; i++)
            text(json, kernel->vulnerabilities[i].name, kernel->vulnerabilities[i].state);
        json_end(json);
    }
    json_end(json);
}

static void write_environment(struct json *json, const struct environment_facts *environment) {
    json_object(json, "environment", JSON_BLOCK);
    truth(json, "virtualized", environment->virtualized);
    text(json, "hypervisor", environment->hypervisor);
    if (*environment->instance_type)
        text(json, "instance_type", environment->instance_type);
    truth(json, "container", environment->container);
    text(json, "sandbox", environment->sandbox);
    integer(json, "seccomp_mode", environment->seccomp_mode);
    integer(json, "seccomp_filters", environment->seccomp_filters);
    text(json, "store_bypass", environment->store_bypass);
    text(json, "indirect_branch", environment->indirect_branch);
    if (environment->cpu_limit_cores > 0)
        json_number(json, "cpu_limit_cores", environment->cpu_limit_cores);
    else
        json_null(json, "cpu_limit_cores");
    json_end(json);
}

void machine_write_json(struct json *json, const struct machine *machine) {
    json_object(json, "machine", JSON_BLOCK);
    if (*machine->id)
        json_string(json, "id", machine->id);
    text(json, "arch", machine->arch);
    text(json, "abi", machine->abi);
    write_cpu(json, &machine->cpu);
    write_kernel(json, &machine->kernel);
    write_environment(json, &machine->environment);
    json_end(json);
}
