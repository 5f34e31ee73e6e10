#include "runtimes/toolchains.h"

#include "probes/probe.h"

#include <stdlib.h>

/* The sources are in the binary, so that it needs no other file. */
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"runtimes/" file "\"\n"                     \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(print_c, "print.c");
EMBED(print_cpp, "print.cpp");
EMBED(print_go, "print.go");
EMBED(print_rs, "print.rs");
EMBED(print_java, "Print.java");
EMBED(print_cjs, "print.cjs");
EMBED(print_py, "print.py");

const char *const WAY_NAMES[] = {"usual", "buffered", "flushed"};

#define PROGRAM "\"$TMPDIR\"/print"
/* With nowhere to keep its settings, Go starts no telemetry. */
#define GO "XDG_CONFIG_HOME=/dev/null GOCACHE=\"$TMPDIR\"/cache go"
/* Without this option the JVM leaves /tmp/hsperfdata_USER behind. */
#define NO_PERF_DATA "-XX:-UsePerfData"

/* Go is last: it first compiles its own library, which may take all the time that is left. */
const struct language LANGUAGES[] = {
    {"c", "C", "print.c", print_c, "cc --version", "cc -std=c99 -O2 -o " PROGRAM " " PROGRAM ".c",
     PROGRAM, .buffers_already = true},
    {"cpp", "C++", "print.cpp", print_cpp, "c++ --version",
     "c++ -O2 -o " PROGRAM " " PROGRAM ".cpp", .start = PROGRAM},
    {"python", "Python", "print.py", print_py, "python3 -V", ":", "python3 -ISB " PROGRAM ".py",
     .buffers_already = true},
    {"node", "Node", "print.cjs", print_cjs, "node -v", ":", "node " PROGRAM ".cjs",
     .has_jit = true},
    {"rust", "Rust", "print.rs", print_rs, "rustc -V", "rustc -O -o " PROGRAM " " PROGRAM ".rs",
     .start = PROGRAM},
    {"java", "Java", "Print.java", print_java, "java " NO_PERF_DATA " -version",
     "javac -J" NO_PERF_DATA " \"$TMPDIR\"/Print.java",
     "java " NO_PERF_DATA " -cp \"$TMPDIR\" Print", .has_jit = true},
    {"go", "Go", "print.go", print_go, GO " version",
     "GOGC=200 " GO " build -gcflags=all=-dwarf=false -o " PROGRAM " " PROGRAM ".go",
     .start = PROGRAM},
};

void languages_confine(void) {
    static const char *const SET[][2] = {
        {"GOTOOLCHAIN", "local"},     {"GOPROXY", "off"},
        {"GO111MODULE", "off"},       {"CGO_ENABLED", "0"},
        {"RUSTUP_AUTO_INSTALL", "0"}, {"RUSTUP_DIST_SERVER", "file:///dev/null"},
        {"CCACHE_DISABLE", "1"},      {"LC_ALL", "C.UTF-8"}};
    static const char *const UNSET[] = {"GOFLAGS",
                                        "GOOS",
                                        "GOARCH",
                                        "GOTMPDIR",
                                        "GOCACHEPROG",
                                        "NODE_OPTIONS",
                                        "NODE_COMPILE_CACHE",
                                        "JAVA_TOOL_OPTIONS",
                                        "JDK_JAVA_OPTIONS",
                                        "_JAVA_OPTIONS"};
    for (size_t i = 0; i < LENGTH(SET); i++)
        setenv(SET[i][0], SET[i][1], 1);
    for (size_t i = 0; i < LENGTH(UNSET); i++)
        unsetenv(UNSET[i]);
}
