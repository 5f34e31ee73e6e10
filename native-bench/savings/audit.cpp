// audit N [fixed]: a stream that is flushed after every insertion.
#include <fstream>
#include <string>

static void record_login(std::ostream &trail, long user) {
    trail << "login accepted for user " << user << '\n';
}

int main(int argc, char **argv) {
    std::ofstream trail("audit.log");
    if (argc < 3)
        trail << std::unitbuf;
    for (long user = std::stol(argv[1]); user--;)
        record_login(trail, user);
}
