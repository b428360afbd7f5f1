#include "engine/capi/results.h"

#include "engine/capi/handed_out.h"

namespace cuestack::library {

cuestack_result resultOf(cuestack_status status, const char* message) noexcept {
    if (*message == 0) return {status, ""};
    try {
        std::string& kept = handedOut().message;
        kept = message;
        return {status, kept.c_str()};
    } catch (const std::bad_alloc&) {
        return {status, "there is not enough memory"};
    }
}

const char* required(const char* text, const char* what) {
    if (!text) throw Refusal(CUESTACK_BAD_ARGUMENT, std::string(what) + ": is missing");
    return text;
}

std::string linesOf(const Problems& problems, Severity severity) {
    constexpr int mostLines = 50;
    std::string lines;
    int count = 0;
    for (const Problem& problem : problems)
        if (problem.severity == severity && ++count <= mostLines) lines += (count > 1 ? "\n" : "") + describe(problem);
    if (count > mostLines) lines += "\nand " + std::to_string(count - mostLines) + " more";
    return lines;
}

} // namespace cuestack::library
