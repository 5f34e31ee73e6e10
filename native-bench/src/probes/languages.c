/* Syscalls as a script makes them, beside ordinary operations of the same language. */
#include "probes/catalog.h"
#include "probes/interpreter.h"

#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)

static const char PERL_SCRIPT[] =
    "$| = 1; printf \"%vd\\n\", $^V;\n"
    "while (my $line = <STDIN>) {\n"
    "  my ($count, $statement) = split ' ', $line, 2;\n"
    "  my $loop = $loops{$statement} ||= eval 'sub { my ($x, $file); for (1 .. $_[0]) {'\n"
    "    . \"$statement;\" x " TEXT_OF(
        UNROLL) " . '} 1 }';\n"
                "  print eval { $loop->($count) } ? \"y\\n\" : \"n\\n\";\n"
                "}\n";

static const char PYTHON_SCRIPT[] = "import os, sys, time\n"
                                    "try:\n"
                                    "    import ctypes\n"
                                    "    libc = ctypes.CDLL(None)\n"
                                    "except Exception:\n"
                                    "    pass\n"
                                    "print('%d.%d.%d' % sys.version_info[:3], flush=True)\n"
                                    "loops = {}\n"
                                    "for line in sys.stdin:\n"
                                    "    count, statement = line.split(' ', 1)\n"
                                    "    try:\n"
                                    "        if statement not in loops:\n"
                                    "            exec('def loop(n):\\n for _ in range(n):\\n'\n"
                                    "                 + ('  ' + statement) * " TEXT_OF(
                                        UNROLL) ")\n"
                                                "            loops[statement] = loop\n"
                                                "        loops[statement](int(count))\n"
                                                "        os.write(1, b'y\\n')\n"
                                                "    except Exception:\n"
                                                "        os.write(1, b'n\\n')\n";

static const char *const PERL_COMMAND[] = {"perl", "-e", PERL_SCRIPT, NULL};
/* Isolated, so that no module is loaded from the current directory. */
static const char *const PYTHON_COMMAND[] = {"python3", "-ISB", "-c", PYTHON_SCRIPT, NULL};
static struct interpreter perl = {.command = PERL_COMMAND};
static struct interpreter python = {.command = PYTHON_COMMAND};

static bool start_perl(struct subject *subject) {
    subject->state = &perl;
    return interpreter_start(subject, &perl, subject->surroundings->notes->perl);
}

static bool start_python(struct subject *subject) {
    subject->state = &python;
    return interpreter_start(subject, &python, subject->surroundings->notes->python);
}

/* The statement is the probe's description. */
static bool run_statement(struct subject *subject, uint32_t turns) {
    return interpreter_time(subject, subject->state, subject->probe->about, turns);
}

#define STATEMENT(id, start, statement)                                                            \
    { id, statement, run_statement, start, TIMES_ITSELF | LONG_BATCH, .operations = UNROLL }

static const struct probe PROBES[] = {
    STATEMENT("perl_time", start_perl, "$x = time"),
    STATEMENT("perl_getpid", start_perl, "$x = $$"),
    STATEMENT("perl_stat", start_perl, "stat '/dev/null' or die"),
    STATEMENT("perl_open", start_perl, "open $file, '<', '/dev/null' or die; close $file"),
    STATEMENT("perl_list", start_perl, "$x = []"),
    STATEMENT("perl_loop", start_perl, "for my $item (1) {}"),
    STATEMENT("perl_eval", start_perl, "eval ''"),
    STATEMENT("python_time", start_python, "time.time()"),
    STATEMENT("python_getpid", start_python, "os.getpid()"),
    STATEMENT("python_stat", start_python, "os.stat('/dev/null')"),
    STATEMENT("python_open", start_python, "open('/dev/null', 'rb').close()"),
    STATEMENT("python_list", start_python, "x = []"),
    STATEMENT("python_loop", start_python, "for item in (1,): pass"),
    STATEMENT("python_eval", start_python, "exec('')"),
    STATEMENT("python_ctypes_getpid", start_python, "libc.getpid()"),
    STATEMENT("python_ctypes_overhead", start_python, "libc.getpagesize()"),
};
const struct group languages = GROUP("languages", STAGE_LANGUAGES, PROBES);
