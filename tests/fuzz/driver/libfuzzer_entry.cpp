#include "tests/fuzz/targets/fuzz_targets.h"

#include <QString>

#include <fstream>
#include <iostream>

// libFuzzer owns the command line, so the environment names the target, and the folder that gets its seeds.
namespace {

const cuestack::test::FuzzTarget* chosenTarget = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    for (const cuestack::test::FuzzTarget& target : cuestack::test::fuzzTargets())
        if (qgetenv("CUESTACK_FUZZ_TARGET") == target.name) chosenTarget = &target;
    if (!chosenTarget) {
        for (const cuestack::test::FuzzTarget& target : cuestack::test::fuzzTargets()) std::cout << target.name << '\n';
        std::cout.flush();
        std::_Exit(qEnvironmentVariableIsSet("CUESTACK_FUZZ_TARGET") ? 2 : 0);
    }
    if (const QString folder = qEnvironmentVariable("CUESTACK_FUZZ_CORPUS"); !folder.isEmpty())
        for (std::size_t index = 0; index < chosenTarget->seeds.size(); ++index)
            std::ofstream(folder.toStdString() + "/seed" + std::to_string(index), std::ios::binary)
                << chosenTarget->seeds[index];
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosenTarget->run({data, data + size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
