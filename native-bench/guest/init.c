// Process 1 of a guest. Mounts what its one program reads, runs it with the arguments that followed
// "--" on the kernel's command line, prints any result on the console, and stops.
#include <fcntl.h>
#include <net/if.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define PROGRAM "/program"
#define RESULT "/result.json"

static void mount_at(const char *type, const char *directory) {
    (void)mkdir(directory, 0755);
    if (mount(type, directory, type, 0, NULL) != 0)
        perror(directory);
}

static void open_console(void) {
    int console = open("/dev/console", O_RDWR);
    for (int fd = 0; console >= 0 && fd <= STDERR_FILENO; fd++)
        dup2(console, fd);
    if (console > STDERR_FILENO)
        close(console);
}

// The guest has no network card, but the socket probes talk to themselves.
static void raise_loopback(void) {
    struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    if (fd >= 0) {
        (void)ioctl(fd, SIOCSIFFLAGS, &request);
        close(fd);
    }
}

static void run_program(char **arguments) {
    pid_t child = fork();
    if (child == 0) {
        execv(PROGRAM, arguments);
        perror(PROGRAM);
        _exit(1);
    }
    if (child > 0)
        waitpid(child, NULL, 0);
}

static void print_result(void) {
    FILE *result = fopen(RESULT, "r");
    if (!result)
        return;
    puts("\nRESULT BEGINS");
    for (int byte; (byte = getc(result)) != EOF;)
        putchar(byte);
    puts("RESULT ENDS");
    (void)fclose(result);
}

int main(int count, char **arguments) {
    // Run as any process but a guest's first, this program would restart someone's computer.
    if (getpid() != 1 || count < 2)
        return 1;
    mount_at("devtmpfs", "/dev");
    open_console();
    mount_at("proc", "/proc");
    mount_at("sysfs", "/sys");
    mount_at("tmpfs", "/tmp");
    raise_loopback();
    if (chdir("/tmp") == 0)
        run_program(arguments);
    print_result();
    (void)fflush(stdout);
    tcdrain(STDOUT_FILENO);
    return reboot(RB_AUTOBOOT); // QEMU is told to exit instead, which needs no ACPI driver
}
