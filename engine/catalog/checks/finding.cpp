#include "engine/catalog/checks/finding.h"

#include "engine/catalog/elements.h"

#include <algorithm>

namespace cuestack {

Finding& Reporter::warn(std::string_view key, std::string message) const {
    return findings.emplace_back(Finding{Severity::Warning, subject, within(part, key), line, std::move(message)});
}

Finding& Reporter::fail(std::string_view key, std::string message) const {
    Finding& found = warn(key, std::move(message));
    found.severity = Severity::Error;
    return found;
}

Reporter Reporter::about(const char* noun, std::size_t index, int elementLine) const {
    return {findings, subject, elementLine, within(part, noun + (' ' + std::to_string(index + 1)))};
}

void Reporter::checkPath(std::string_view key, const std::string& path) const {
    if (hasControlCharacter(path))
        warn(key, "JSON reads the backslash in " + inQuotes(path) + " as a control character; write paths with /");
}

bool hasControlCharacter(std::string_view path) {
    return std::ranges::any_of(path, [](char c) { return c >= '\b' && c <= '\r'; });
}

} // namespace cuestack
