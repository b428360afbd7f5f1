#include "tests/support/suite.h"

#include <filesystem>
#include <iostream>
#include <map>

namespace cuestack::test {
namespace {

std::map<std::string, SuiteFactory>& suites() {
    static std::map<std::string, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory factory) noexcept {
    return suites().emplace(std::filesystem::path(sourceFile).stem().string(), factory).second;
}

int runSuites(int argc, char** argv) {
    if (argc < 2) {
        int failures = 0;
        for (const auto& [name, make] : suites()) failures += QTest::qExec(make().get(), 1, argv);
        return failures == 0 ? 0 : 1;
    }
    const auto suite = suites().find(argv[1]);
    if (suite == suites().end()) {
        std::cerr << "No suite is registered for " << argv[1] << ".cpp\n";
        return 2;
    }
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
}

} // namespace cuestack::test
