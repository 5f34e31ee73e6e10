#include <iostream>
#include <string>

static void usual(long n, const std::string &line) {
    // usual:
    for (long i = 0; i < n; i++)
        std::cout << line << std::endl;
}

static void buffered(long n, const std::string &line) {
    // buffered:
    for (long i = 0; i < n; i++)
        std::cout << line << '\n';
    std::cout.flush();
}

int main(int, char **argv) {
    for (long n; std::cin >> n; std::cerr << "done\n")
        (std::string(argv[1]) == "usual" ? usual : buffered)(n, argv[2]);
}
